package keys

import (
	"encoding/pem"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil/oldkeys"
)

const (
	withLegacy = " -provider default -provider legacy"
	typedIn    = " -passin pass:" + toolPassphrase
	typedOut   = " -passout pass:" + toolPassphrase
)

// follow runs the command that ends err on file, and returns what it writes.
func (w workshop) follow(err error, file []byte, options string) []byte {
	w.Helper()
	_, command, found := strings.Cut(fmt.Sprint(err), "with: ")
	if !found {
		w.Fatalf("no command in the error %v", err)
	}
	w.save("OLD", file)
	w.run(command + options)
	return w.load("NEW")
}

func TestEncryptionSchemes(t *testing.T) {
	inWorkshop(t, "read", func(w workshop) {
		k := sample(w, "P-256")
		w.save("key", keyFileOf(w.T, "P-256"))
		for _, scheme := range []string{"-v2 des3", "-v2 des", "-v1 PBE-SHA1-3DES", "-v1 PBE-SHA1-2DES", "-v1 PBE-MD5-DES", "-v1 PBE-SHA1-DES", "-v2 aes128 -v2prf hmacWithSHA512-256"} {
			w.holdsEncrypted(scheme, w.run("openssl "+encryptKey+withLegacy+" "+scheme), k.priv)
		}
		for _, cipher := range []string{"des", "des-ede-cbc", "des3", "aes128", "aes192", "aes256"} {
			w.holdsEncrypted(cipher, w.run("openssl ec -in key -"+cipher+typedOut+withLegacy), k.priv)
		}
		file := w.run("openssl " + encryptKey + withLegacy + " -v2 des -outform DER")
		_, err := ParsePublicKey(file)
		w.holdsPublic("extracted", w.follow(err, file, typedIn), k.pub)
	})
	inWorkshop(t, "refused", func(w workshop) {
		k := sample(w, "P-256")
		w.save("key", keyFileOf(w.T, "P-256"))
		for command, name := range map[string]string{
			encryptKey + " -scrypt -scrypt_N 2 -outform DER": "scrypt",
			encryptKey + " -v1 PBE-SHA1-RC4-128":             "RC4",
			encryptKey + " -v1 PBE-SHA1-RC2-40":              "RC2",
			encryptKey + " -v1 PBE-MD5-RC2-64":               "RC2",
			encryptKey + " -v2 rc2":                          "RC2",
			encryptKey + " -v2 bf":                           "Blowfish",
			encryptKey + " -v2 camellia128":                  "Camellia",
			encryptKey + " -v2 aria128":                      "ARIA",
			encryptKey + " -v2 aes-128-ofb":                  "other than CBC",
			encryptKey + " -v2 aes128 -v2prf hmacWithMD5":    "HMAC-MD5",
			"ec -in key -bf" + typedOut:                      "BF-CBC",
			"ec -in key -camellia256" + typedOut:             "CAMELLIA-256-CBC",
		} {
			file := w.run("openssl " + command + withLegacy)
			_, err := ParsePrivateKey(file)
			errorSays(w, err, name)
			w.holdsEncrypted(command, w.follow(err, file, typedIn+typedOut), k.priv)
		}
	})
}

func TestBadDEKInfo(t *testing.T) {
	for value, want := range map[string]string{
		"":                             "names no cipher",
		"DES-CBC; rm,00":               "names no cipher",
		"DES-CBC":                      "the IV",
		"DES-CBC,00112233445566zz":     "the IV",
		"AES-128-CBC,0011223344556677": "the IV",
		"des-cbc, 00112233445566aA":    "whole blocks",
	} {
		_, err := decryptLegacyPEM(value, make([]byte, 9), nil)
		errorSays(t, err, want)
	}
}

func TestEveryWrongLegacyPassphrase(t *testing.T) {
	block, _ := pem.Decode(oldkeys.PEM(stdPKCS8(t, sample(t, "Ed25519")), []byte("secret")))
	for i := range 1024 { // enough for some to give good padding
		if _, err := decryptLegacyPEM(block.Headers["DEK-Info"], block.Bytes, []byte{byte(i), byte(i >> 8)}); !errors.Is(err, ErrWrongPassphrase) {
			t.Fatalf("passphrase %d: %v", i, err)
		}
	}
}
