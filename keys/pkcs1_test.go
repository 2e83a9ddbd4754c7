package keys

import (
	"bytes"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/rsa"
)

func TestIncompleteRSAKeys(t *testing.T) {
	file := opensslIn(t, t.TempDir())("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024")
	c := must(must(ParsePrivateKey(file)).(*rsa.PrivateKey).Components())
	zero := []byte{0}
	for i, rest := range [][][]byte{
		{}, {c.P}, {c.P, c.Q}, {zero, zero, zero, zero, zero}, {zero, c.Q, zero, zero, zero},
		{c.P, c.Q, zero, zero, zero}, {c.P, c.Q, c.Dq, c.Dp, c.Dp},
	} {
		fields := []der.Value{smallIntValue(0), der.Unsigned(c.N), smallIntValue(c.E), der.Unsigned(c.D)}
		for _, value := range rest {
			fields = append(fields, der.Unsigned(value))
		}
		key, err := ParsePrivateKey(algorithm{id: oidRSA}.marshalPKCS8(der.Nest(der.Sequence, fields...)))
		if err != nil {
			t.Fatalf("form %d: %v", i, err)
		}
		got := must(key.(*rsa.PrivateKey).Components())
		if swapped := len(rest) == 0 || len(rest) == 5 && len(rest[1]) == 1; swapped && bytes.Equal(got.P, c.Q) {
			continue // OpenSSL's P was the lesser
		}
		if !bytes.Equal(must(MarshalPKCS8PrivateKeyPEM(key)), file) {
			t.Errorf("form %d is not completed to OpenSSL's file", i)
		}
	}
}

func TestThreePrimesAdvice(t *testing.T) {
	dir := t.TempDir()
	openssl := opensslIn(t, dir)
	_, err := ParsePrivateKey(openssl("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -pkeyopt rsa_keygen_primes:3"))
	errorSays(t, err, "more than two primes")
	_, advice, _ := strings.Cut(err.Error(), "openssl ")
	openssl(advice)
	must(ParsePrivateKey(savedFile(t, dir, "NEW")))
}
