package keys

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

func unarmored(file []byte) []byte {
	block, _ := pem.Decode(file)
	return block.Bytes
}

// withLeaf saves a key and its certificate, for export.
func (w workshop) withLeaf() sampleKey {
	w.save("key", keyFileOf(w.T, "P-256"))
	w.save("cert", issue(w.T, "P-256", "Ed25519", 0))
	return sample(w, "P-256")
}

const exportLeaf = " pkcs12 -export -inkey key -in cert "

func TestPKCS12FromOpenSSL(t *testing.T) {
	for program, variants := range map[string][]string{
		"openssl": {
			"", "-legacy", "-legacy -descert -macalg sha512", "-nomac", "-nocerts -macalg sha224 -nomaciter", "-keypbe NONE -certpbe NONE -macalg sha512-256",
			"-keypbe PBE-SHA1-2DES -certpbe des-ede3-cbc -macalg sha384 -LMK -CSP provider -keyex -name leaf",
		},
		"openssl4": {"", "-pbmac1_pbkdf2", "-pbmac1_pbkdf2 -pbmac1_pbkdf2_md sha512 -macalg sha384"},
	} {
		inWorkshop(t, program, func(w workshop) {
			k := w.withLeaf()
			for _, options := range variants {
				file := w.run(program + exportLeaf + options + typedOut)
				w.holdsEncrypted(options, file, k.priv)
				if key, err := ParsePrivateKey(w.run(program + exportLeaf + options + " -passout pass:")); !k.priv.Equal(key) {
					w.Errorf("%s, with an empty passphrase: %v", options, err)
				}
			}
			for _, passphrase := range []string{"pé€😀", "caf\xe9", string(bytes.Repeat([]byte("long"), 50))} {
				file := w.run(program + exportLeaf + "-keypbe PBE-SHA1-3DES -passout pass:" + passphrase)
				if key, err := ParsePrivateKeyWithPassphrase(file, []byte(passphrase)); !k.priv.Equal(key) {
					w.Errorf("%q: %v", passphrase, err)
				}
			}
		})
	}
}

func TestPKCS12FromJava(t *testing.T) {
	for name, options := range map[string]string{"default": "", "legacy": " -J-Dkeystore.pkcs12.legacy"} {
		inWorkshop(t, name, func(w workshop) {
			w.run("keytool -J-XX:TieredStopAtLevel=1 -genkeypair -keyalg EC -dname CN=leaf -storetype PKCS12 -keystore store -storepass " + toolPassphrase + options)
			want := must(ParsePrivateKey(w.run("openssl pkcs12 -legacy -nodes -in store" + typedIn)))
			w.holdsEncrypted(name, w.load("store"), want)
		})
	}
}

func TestPKCS12Advice(t *testing.T) {
	inWorkshop(t, "openssl", func(w workshop) {
		k, passphrase := w.withLeaf(), []byte(toolPassphrase)
		for options, name := range map[string]string{"-keypbe PBE-SHA1-RC2-128": "RC2", "-keypbe PBE-SHA1-RC4-128": "RC4", "-macalg md5": "MD5", "-macalg sha3-256": "SHA-3"} {
			file := w.run("openssl" + exportLeaf + "-legacy " + options + typedOut)
			_, err := ParsePrivateKey(file)
			errorSays(w, err, name)
			w.holdsEncrypted(options, w.follow(err, file, typedIn+typedOut), k.priv)
		}
		file := w.run("openssl" + exportLeaf + "-legacy" + typedOut)
		_, err := X509KeyPairWithPassphrase(nil, file, passphrase)
		errorSays(w, err, "RC2")
		if _, err := X509KeyPairWithPassphrase(w.follow(err, file, typedIn), file, passphrase); err != nil {
			w.Error(err)
		}
		_, err = ParsePublicKey(file)
		w.holdsPublic("extracted", w.follow(err, file, typedIn), k.pub)
	})
}

func TestPKCS12Handshake(t *testing.T) {
	inWorkshop(t, "openssl", func(w workshop) {
		w.save("key", keyFileOf(w.T, "P-256"))
		w.save("root-key", keyFileOf(w.T, "Ed25519"))
		w.save("middle-key", keyFileOf(w.T, "P-384"))
		root := w.run("openssl req -x509 -key root-key -subj /CN=root")
		w.save("root", root)
		middle := w.run("openssl req -x509 -key middle-key -subj /CN=middle -CA root -CAkey root-key")
		w.save("middle", middle)
		leaf := w.run("openssl req -x509 -key key -subj /CN=leaf -addext subjectAltName=DNS:localhost -CA middle -CAkey middle-key")
		w.save("cert", slices.Concat(root, issue(w.T, "P-521", "P-521", 0), leaf, middle, middle))
		file, passphrase := w.run("openssl"+exportLeaf+typedOut), []byte(toolPassphrase)

		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM(root)
		for _, files := range [][2][]byte{{nil, file}, {file, file}, {file, w.load("key")}, {slices.Concat(leaf, middle, root), w.run("openssl ec -in key -des3" + typedOut)}} {
			cert := must(X509KeyPairWithPassphrase(files[0], files[1], passphrase))
			if !slices.EqualFunc(cert.Certificate, [][]byte{unarmored(leaf), unarmored(middle), unarmored(root)}, bytes.Equal) {
				w.Error("the chain is not the leaf and its issuers")
			}
			conn := must(tls.Dial("tcp", greetOnce(w.T, &tls.Config{Certificates: []tls.Certificate{cert}}), &tls.Config{RootCAs: roots, ServerName: "localhost"}))
			if greeting, err := io.ReadAll(conn); !bytes.HasPrefix(greeting, []byte("hello")) {
				w.Errorf("got %q, %v", greeting, err)
			}
			conn.Close()
			if _, err := X509KeyPair(files[0], files[1]); !errors.Is(err, ErrMissingPassphrase) {
				w.Errorf("no passphrase: %v", err)
			}
		}
		file[len(file)/2] ^= 1
		if _, err := ParsePrivateKeyWithPassphrase(file, passphrase); !errors.Is(err, ErrWrongPassphrase) {
			w.Errorf("a damaged file: %v", err)
		}
	})
}

// ber encodes a constructed element with an indefinite length.
func ber(tag der.Tag, fields ...[]byte) []byte {
	return slices.Concat([]byte{byte(tag), 0x80}, slices.Concat(fields...), []byte{0, 0})
}

func inPieces(b []byte) []byte {
	return ber(der.OctetPieces, octets(b[:1]).Marshal(), ber(der.OctetPieces, octets(b[1:]).Marshal()))
}

func typed(id der.OID, value []byte) []byte {
	return ber(der.Sequence, id.Value().Marshal(), ber(der.Constructed0, value))
}

func bag(kind string, value []byte) []byte {
	return typed(der.OID("1.2.840.113549.1.12.10.1."+kind), value)
}

func certBag(cert []byte) []byte { return bag("3", typed("1.2.840.113549.1.9.22.1", inPieces(cert))) }

// berPKCS12 returns a file with no MAC, all in BER.
func berPKCS12(bags ...[]byte) []byte {
	data := func(fields ...[]byte) []byte {
		return typed("1.2.840.113549.1.7.1", inPieces(ber(der.Sequence, fields...)))
	}
	return ber(der.Sequence, []byte{2, 1, 3}, data(data(bags...)))
}

func TestPKCS12Bags(t *testing.T) {
	k, cert := sample(t, "P-256"), unarmored(issue(t, "P-256", "Ed25519", 0))
	plain := stdPKCS8(t, k)
	key, secret := bag("1", plain), bag("5", []byte{5, 0})
	nested := func(depth int) []byte {
		b := key
		for range depth - 1 {
			b = bag("6", ber(der.Sequence, b))
		}
		return b
	}
	file := berPKCS12(bytes.Repeat(secret, 990), certBag(cert), nested(8), bag("2", encryptedDER(plain, 1)))
	if pair, err := X509KeyPairWithPassphrase(nil, append(file, "\r\n"...), []byte("secret")); err != nil || !bytes.Equal(pair.Leaf.Raw, cert) {
		t.Errorf("a file within the limits: %v", err)
	}
	slow := bag("2", encryptedDER(plain, 0x98, 0x96, 0x80))
	for want, file := range map[string][]byte{
		"two different":       berPKCS12(key, bag("1", stdPKCS8(t, sample(t, "Ed25519")))),
		"does not match":      berPKCS12(key, certBag(unarmored(issue(t, "P-384", "Ed25519", 0)))),
		"private key where":   berPKCS12(key, certBag(plain)),
		"no private key":      berPKCS12(certBag(cert)),
		"no certificate":      berPKCS12(key),
		"limit of 1000":       berPKCS12(slow, bytes.Repeat(secret, 1000)),
		"limit of 4":          berPKCS12(slow, key, key, key, key),
		"limit of 8":          berPKCS12(slow, nested(9)),
		"limit of 32":         berPKCS12(slow, nested(12)),
		"limit of 10 million": berPKCS12(bag("2", encryptedDER(plain, 0x98, 0x96, 0x81))),
		"limit of 20 million": berPKCS12(slow, slow, bag("2", encryptedDER(plain, 1))),
	} {
		_, err := X509KeyPair(nil, file)
		errorSays(t, err, want)
	}
}
