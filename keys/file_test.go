package keys

import (
	"crypto/x509"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/rsa"
)

func TestKeyInPlaceOfANameIsNotQuoted(t *testing.T) {
	existing := saved(t, []byte("a file"))
	for _, name := range sampleNames {
		k := sample(t, name)
		body, raw := stdPKCS8(t, k), secretsOf(k)["key"]
		text := blockText("PRIVATE KEY", body)
		for i, key := range []string{
			text, strings.ReplaceAll(text, "\n", ""), strings.ReplaceAll(text, "\n", `\n`), strings.ReplaceAll(text, "\n", " "),
			blockBody(text), string(body), string(raw), hex.EncodeToString(body), hex.EncodeToString(raw),
			base64.StdEncoding.EncodeToString(body), base64.StdEncoding.EncodeToString([]byte(text)),
			`{"kty":"OKP","d":"` + base64.RawURLEncoding.EncodeToString(raw) + `"}`,
		} {
			for _, names := range [][2]string{{existing, key}, {key, existing}, {key, key}, {existing, filepath.Dir(existing) + "/" + key}} {
				_, err := LoadX509KeyPair(names[0], names[1])
				errorSays(t, err, "use X509KeyPair")
				for ; err != nil; err = errors.Unwrap(err) {
					if strings.Contains(err.Error(), key[len(key)/2:][:8]) {
						t.Fatalf("%s, form %d: the error quotes the key", name, i)
					}
				}
			}
		}
	}
}

func TestMissingFileIsNamed(t *testing.T) {
	existing := saved(t, []byte("a file"))
	dir := filepath.Dir(existing)
	for _, name := range []string{
		"missing.pem", "missing", "clé privée.pem", filepath.Join(dir, "missing"), filepath.Join(dir, strings.Repeat("5e", 32)+".pem"),
		"missing/letsencrypt/live/www.example.com/privkey.pem", "missing/Users/Name/Library/Application Support/Server/tls-private-key",
		"missing/kubelet/pods/0b1c9e4e-7f3a-4d2b-9c55-1a2b3c4d5e6f/volumes/secret/tls.key",
	} {
		_, err := LoadX509KeyPair(existing, name)
		if errorSays(t, err, name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%v is not fs.ErrNotExist", err)
		}
	}
}

func TestAdaptersHaveNoTextForm(t *testing.T) {
	adapters := []any{must(KeyExchanger(sample(t, "X25519").priv.(*ecdh.PrivateKey)))}
	for _, name := range []string{"RSA", "P-256", "Ed25519"} {
		adapters = append(adapters, must(Signer(sample(t, name).priv)))
	}
	for _, adapter := range adapters {
		refusal(t, "keys.MarshalPKCS8PrivateKeyPEM")(json.Marshal(adapter))
		refusal(t, "keys.ParsePrivateKey")(nil, json.Unmarshal([]byte("{}"), adapter))
	}
}

func TestWeakRSAKeyInEachForm(t *testing.T) {
	one := big.NewInt(1)
	p := new(big.Int).Lsh(big.NewInt(3), 511)
	p.Add(p, one)
	q := new(big.Int).Add(p, big.NewInt(2))
	pEven, qEven := new(big.Int).Sub(p, one), new(big.Int).Sub(q, one)
	d := new(big.Int).ModInverse(big.NewInt(65537), new(big.Int).Mul(pEven, qEven))
	c := &rsa.Components{
		N: new(big.Int).Mul(p, q).Bytes(), E: 65537, D: d.Bytes(), P: p.Bytes(), Q: q.Bytes(),
		Dp: new(big.Int).Mod(d, pEven).Bytes(), Dq: new(big.Int).Mod(d, qEven).Bytes(), Qinv: new(big.Int).ModInverse(q, p).Bytes(),
	}
	pkcs8 := algorithm{id: oidRSA}.marshalPKCS8(pkcs1PrivateValue(c))
	mpint := func(b []byte) []byte { return der.NewReader(der.Unsigned(b).Marshal()).Read(der.Integer) }
	kind, e, n := []byte("ssh-rsa"), []byte{1, 0, 1}, mpint(c.N)
	section := fmt.Append(nil, "samesame", string(sshStrings(kind, n, e, mpint(c.D), mpint(c.Qinv), mpint(c.P), mpint(c.Q), nil)))
	ssh := openSSHMagic + string(sshStrings([]byte("none"), []byte("none"), nil)) + "\x00\x00\x00\x01" + string(sshStrings(sshStrings(kind, e, n), section))
	for _, file := range [][]byte{pkcs1PrivateValue(c).Marshal(), pkcs8, encryptedDER(pkcs8, 1), []byte(blockText("OPENSSH PRIVATE KEY", []byte(ssh)))} {
		refusal(t, "P and Q are so close")(ParsePrivateKeyWithPassphrase(file, []byte("secret")))
	}
}

func TestRSAKeyWithoutCRTValues(t *testing.T) {
	k := sample(t, "RSA")
	c := must(k.priv.(*rsa.PrivateKey).Components())
	six := func(third []byte) []byte {
		return der.Nest(der.Sequence, der.Unsigned([]byte{0}), der.Unsigned(c.N), der.Unsigned(third), der.Unsigned(c.D), der.Unsigned(c.P), der.Unsigned(c.Q)).Marshal()
	}
	file := six([]byte{1, 0, 1})
	if key, err := ParsePrivateKey(file); !k.priv.Equal(key) || !k.std.Equal(must(x509.ParsePKCS1PrivateKey(file))) {
		t.Errorf("got another key, or the error %v", err)
	}
	refusal(t, "DSA")(ParsePrivateKey(six(c.P[:20])))
}
