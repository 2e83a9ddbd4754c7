package keys

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/rsa"
	"crypto/x509"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

func TestBERAndPadding(t *testing.T) {
	k := sample(t, "P-256")
	plain := stdPKCS8(t, k)
	r := openDER(plain)
	version, alg, private := r.Whole(der.Integer), r.Read(der.Sequence), r.Read(der.OctetString)
	for _, file := range [][]byte{
		ber(der.Sequence, version, ber(der.Sequence, alg), inPieces(private)),
		slices.Concat([]byte{0x30, 0x84, 0, 0, 0}, plain[2:]),
		slices.Concat(plain, make([]byte, 100)),
		slices.Concat(plain, []byte(" \t\r\n")),
	} {
		if got, err := ParsePrivateKey(file); !k.priv.Equal(got) {
			t.Errorf("%x: %v", file, err)
		}
	}
	cert := unarmored(issue(t, "P-256", "Ed25519", 0))
	padded := slices.Concat(cert, []byte("\x00\n"))
	for _, file := range [][]byte{padded, []byte(blockText("CERTIFICATE", padded))} {
		if pair, err := X509KeyPair(file, plain); err != nil || !bytes.Equal(pair.Certificate[0], cert) {
			t.Errorf("a padded certificate: %v", err)
		}
	}
}

func TestPaddedVersions(t *testing.T) {
	pad := func(data []byte) []byte {
		return der.Primitive(der.Sequence, slices.Concat([]byte{2, 2, 0}, der.NewReader(data).Read(der.Sequence)[2:])).Marshal()
	}
	pkcs1 := pad(x509.MarshalPKCS1PrivateKey(sample(t, "RSA").std.(*rsa.PrivateKey)))
	for _, file := range [][]byte{
		pad(stdPKCS8(t, sample(t, "Ed25519"))),
		pad(must(x509.MarshalECPrivateKey(sample(t, "P-256").std.(*ecdsa.PrivateKey)))),
		pkcs1,
		algorithm{id: oidRSA}.marshalPKCS8(der.Primitive(der.Sequence, der.NewReader(pkcs1).Read(der.Sequence))),
	} {
		_, err := ParsePrivateKey(file)
		errorSays(t, err, "version number is padded")
	}
}
