package keys

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdsa"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"testing"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	ctrsa "github.com/ctcrypto/ctcrypto/rsa"
)

func stdPKCS8(t testing.TB, k sampleKey) []byte {
	data, err := x509.MarshalPKCS8PrivateKey(k.std)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// encryptedDER encrypts under "secret" with one iteration, and claims count.
func encryptedDER(plain []byte, count ...byte) []byte {
	return encryptedWith("secret", plain, count...)
}

func encryptedWith(passphrase string, plain []byte, count ...byte) []byte {
	iv := make([]byte, 16) // the salt too
	key, _ := pbkdf2.Key(sha1.New, passphrase, iv, 1, 16)
	block, _ := aes.NewCipher(key)
	pad := 16 - len(plain)%16
	text := append(bytes.Clone(plain), bytes.Repeat([]byte{byte(pad)}, pad)...)
	cipher.NewCBCEncrypter(block, iv).CryptBlocks(text, text)
	seq := func(v ...der.Value) der.Value { return der.Nest(der.Sequence, v...) }
	zeros := der.Primitive(der.OctetString, iv)
	return seq(seq(der.OID("1.2.840.113549.1.5.13").Value(), seq(
		seq(der.OID("1.2.840.113549.1.5.12").Value(), seq(zeros, der.Unsigned(count))),
		seq(der.OID("2.16.840.1.101.3.4.1.2").Value(), zeros),
	)), der.Primitive(der.OctetString, text)).Marshal()
}

func TestDERAgreesWithX509(t *testing.T) {
	for _, name := range sampleNames {
		k := sample(t, name)
		private := stdPKCS8(t, k)
		public, _ := x509.MarshalPKIXPublicKey(k.std.Public())
		if got, err := MarshalPKCS8PrivateKey(k.priv); !bytes.Equal(got, private) {
			t.Errorf("%s: PKCS #8 differs: %v", name, err)
		}
		if got, err := MarshalPKIXPublicKey(k.pub); err != nil || !bytes.Equal(got, public) {
			t.Errorf("%s: SPKI differs: %v", name, err)
		}
		if got, err := parsePrivateDER(private, nil); !k.priv.Equal(got) {
			t.Errorf("%s: private key differs: %v", name, err)
		}
		if got, err := parsePublicDER(public); !k.pub.Equal(got) {
			t.Errorf("%s: public key differs: %v", name, err)
		}
		_, err := parsePrivateDER(public, nil)
		errorSays(t, err, "found a public key")
		_, err = parsePublicDER(private)
		errorSays(t, err, "private key where")
		_, err = parsePrivateDER(append(private, 0, 1), nil)
		errorSays(t, err, "extra bytes")
		for n := range private {
			_, err = parsePrivateDER(private[:n], nil)
			errorSays(t, err, "truncated")
		}
		k.priv.Wipe()
		_, err = MarshalPKCS8PrivateKey(k.priv)
		errorSays(t, err, "wiped")
	}
}

func TestDERWithAnotherKeysPoint(t *testing.T) {
	data, other := stdPKCS8(t, sample(t, "P-256")), stdPKCS8(t, otherSample(t, "P-256"))
	copy(data[len(data)-65:], other[len(other)-65:])
	_, err := parsePrivateDER(data, nil)
	errorSays(t, err, "does not match")
}

func TestUnknownVersions(t *testing.T) {
	rsaKey, ecKey := sample(t, "RSA"), sample(t, "P-256")
	sec1, _ := x509.MarshalECPrivateKey(ecKey.std.(*ecdsa.PrivateKey))
	for what, data := range map[string][]byte{
		"a PKCS #8": stdPKCS8(t, ecKey),
		"an RSA":    x509.MarshalPKCS1PrivateKey(rsaKey.std.(*rsa.PrivateKey)),
		"an EC":     sec1,
	} {
		data[bytes.Index(data, []byte{2, 1})+2] = 2
		_, err := ParsePrivateKey(data)
		errorSays(t, err, what+" private key of an unknown version")
	}
}

func TestMultiPrimeRSA(t *testing.T) {
	inWorkshop(t, "three primes", func(w workshop) {
		w.run("openssl genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -pkeyopt rsa_keygen_primes:3 -out key")
		for _, file := range [][]byte{w.load("key"), w.run("openssl rsa -in key -traditional -outform DER")} {
			_, err := ParsePrivateKey(file)
			errorSays(w, err, "more than two primes")
		}
	})
}

func TestCertificateRequestInDER(t *testing.T) {
	for _, name := range []string{"", "localhost"} {
		template := &x509.CertificateRequest{Subject: pkix.Name{CommonName: name}}
		request, err := x509.CreateCertificateRequest(rand.Reader, template, sample(t, "Ed25519").std)
		if err != nil {
			t.Fatal(err)
		}
		_, err = ParsePublicKey(request)
		errorSays(t, err, "found a certificate request")
	}
}

// An integer that fills the file must be refused, or dropped, before any arithmetic on it.
func TestHugeRSAIntegers(t *testing.T) {
	huge := bytes.Repeat([]byte{0x55}, 1<<19)
	for i := range 7 {
		c, err := sample(t, "RSA").priv.(*ctrsa.PrivateKey).Components()
		if err != nil {
			t.Fatal(err)
		}
		*[]*[]byte{&c.N, &c.D, &c.P, &c.Q, &c.Dp, &c.Dq, &c.Qinv}[i] = huge
		key, err := ParsePrivateKey(pkcs1PrivateValue(c).Marshal())
		if isCRT := i >= 4; !isCRT {
			errorSays(t, err, "invalid private key")
		} else if !sample(t, "RSA").priv.Equal(key) {
			t.Errorf("CRT value %d was not derived again: %v", i, err)
		}
		if testing.Short() {
			break
		}
	}
}

func TestPBES2Refusals(t *testing.T) {
	k := sample(t, "Ed25519")
	plain := stdPKCS8(t, k)
	file := encryptedDER(plain, 1)
	if got, err := parsePrivateDER(file, []byte("secret")); !k.priv.Equal(got) {
		t.Errorf("right passphrase: %v", err)
	}
	if _, err := parsePrivateDER(file, nil); !errors.Is(err, ErrMissingPassphrase) {
		t.Errorf("no passphrase: %v", err)
	}
	for i := range 1024 { // enough for some to give good padding
		if _, err := parsePrivateDER(file, []byte{byte(i), byte(i >> 8)}); !errors.Is(err, ErrWrongPassphrase) {
			t.Fatalf("wrong passphrase %d: %v", i, err)
		}
	}
	_, err := parsePrivateDER(encryptedDER(plain, 0x98, 0x96, 0x80), nil)
	errorSays(t, err, "no passphrase")
	_, err = parsePrivateDER(encryptedDER(plain, 0x98, 0x96, 0x81), nil)
	errorSays(t, err, "10 million")
	_, err = parsePrivateDER(encryptedDER(plain, 0), nil)
	errorSays(t, err, "count is 0")
}

// FuzzDER checks that whatever parses survives a round trip.
func FuzzDER(f *testing.F) {
	for _, name := range sampleNames {
		k := sample(f, name)
		public, _ := MarshalPKIXPublicKey(k.pub)
		f.Add(public)
		f.Add(stdPKCS8(f, k))
		f.Add(encryptedDER(stdPKCS8(f, k), 1))
	}
	for _, name := range latticeNames {
		p := partsOf(sample(f, name))
		f.Add(p.spki(p.public))
		f.Add(p.pkcs8(seedForm(p.seed), storedPublic(p.public)))
		f.Add(p.pkcs8(bothForm(p.seed, p.long)))
		f.Add(p.pkcs8(octets(p.long).Marshal()))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if key, err := parsePublicDER(data); err == nil {
			again, _ := MarshalPKIXPublicKey(key)
			if got, err := parsePublicDER(again); !key.Equal(got) {
				t.Errorf("public key changed: %v", err)
			}
		}
		if key, err := parsePrivateDER(data, nil); err == nil {
			again, _ := MarshalPKCS8PrivateKey(key)
			if got, err := parsePrivateDER(encryptedDER(again, 1), []byte("secret")); !key.Equal(got) {
				t.Errorf("private key changed: %v", err)
			}
		}
	})
}
