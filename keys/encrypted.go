package keys

import (
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/keys/internal/pbe"
)

// decryptPKCS8 opens an EncryptedPrivateKeyInfo (RFC 5958, section 3).
func decryptPKCS8(data, passphrase []byte) ([]byte, error) {
	r := openDER(data)
	scheme, err := pbe.ReadScheme(r.Enter(der.Sequence))
	if err != nil {
		return nil, errEncryptedKey(err)
	}
	ciphertext := r.Octets(der.OctetString)
	if err := r.End(); err != nil {
		return nil, errEncryptedKey(err)
	}
	return decryptKey(scheme, ciphertext, passphrase)
}

// decryptLegacyPEM is decryptKey for the body of a PEM block, given its DEK-Info header's value.
//
//ct:public dekInfo
func decryptLegacyPEM(dekInfo string, body, passphrase []byte) ([]byte, error) {
	scheme, err := pbe.ParseDEKInfo(dekInfo)
	if err != nil {
		return nil, errEncryptedKey(err)
	}
	return decryptKey(scheme, body, passphrase)
}

// decryptKey returns a private key in DER, for the caller to clear. A file that no
// passphrase could open is refused before one is asked for.
func decryptKey(scheme *pbe.Scheme, ciphertext, passphrase []byte) ([]byte, error) {
	if err := scheme.Check(ciphertext); err != nil {
		return nil, errEncryptedKey(err)
	}
	if passphrase == nil {
		return nil, ErrMissingPassphrase
	}
	plaintext, err := scheme.Decrypt(ciphertext, passphrase)
	if err != nil {
		return nil, errEncryptedKey(err)
	}
	switch found, _ := identifyDER(plaintext); found {
	case structPKCS8, structPKCS1, structSEC1, structDSA:
		return plaintext, nil
	}
	clear(plaintext)
	return nil, ErrWrongPassphrase
}

func errEncryptedKey(err error) error {
	return errEncryption("encrypted private key", "openssl pkey -provider default -provider legacy -in OLD -aes256 -out NEW", err)
}

// errEncryption words an error of package pbe, about a file that command converts.
func errEncryption(what, command string, err error) error {
	switch refusal, refused := err.(*pbe.Refusal); {
	case errors.Is(err, pbe.ErrPassphrase):
		return ErrWrongPassphrase
	case !refused:
		return malformedDER(what, err)
	case refusal.Convertible:
		return fmt.Errorf("keys: the %s has %s; convert it with: %s", what, refusal.Reason, command)
	case refusal.OverLimit:
		return fmt.Errorf("keys: the %s has %s; export only the key that you want, and its chain", what, refusal.Reason)
	default:
		return fmt.Errorf("keys: the %s has %s; export it again under AES-CBC, from the program that wrote it", what, refusal.Reason)
	}
}
