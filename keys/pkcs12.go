package keys

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/keys/internal/pbe"
	"github.com/ctcrypto/ctcrypto/keys/internal/pkcs12"
)

// A bundle is what a PKCS #12 file holds.
type bundle struct {
	key          PrivateKey // or nil
	certificates [][]byte
	skipped      *pbe.Refusal // why a part is unread, if one is
}

// openPKCS12 tries the empty passphrase if none is given, since programs write
// that for a file with none.
func openPKCS12(data, passphrase []byte) (*bundle, error) {
	file, err := pkcs12.Open(openDER(data), passphrase)
	if err == pbe.ErrPassphrase && passphrase == nil {
		return nil, ErrMissingPassphrase
	}
	if err != nil {
		return nil, errPKCS12(err)
	}
	defer file.Wipe()
	b := &bundle{skipped: file.Skipped}
	for _, body := range file.Certificates {
		cert, err := asCertificate(bytes.Clone(body))
		if err != nil {
			return nil, fmt.Errorf("%w (in a PKCS #12 file)", err)
		}
		b.certificates = append(b.certificates, cert)
	}
	if err := b.readKeys(file.Keys); err != nil {
		b.wipe()
		return nil, err
	}
	return b, nil
}

// openIfPKCS12 returns nothing for a file of another kind.
func openIfPKCS12(data, passphrase []byte) (*bundle, error) {
	if checkFile(data) != nil || !isDER(data) {
		return nil, nil
	}
	if found, _ := identifyDER(data); found != structPKCS12 {
		return nil, nil
	}
	return openPKCS12(data, passphrase)
}

func errPKCS12(err error) error {
	return errEncryption("PKCS #12 file", "openssl pkcs12 -legacy -in OLD -aes256 -out NEW", err)
}

// readKeys takes the one key that all the bags hold, and checks that one of the
// certificates is for it, unless that may be in an unread part.
func (b *bundle) readKeys(bags [][]byte) error {
	for _, bag := range bags {
		key, err := parsePKCS8(bag)
		if err != nil {
			return err
		}
		if b.key == nil {
			b.key = key
			continue
		}
		same := b.key.Equal(key)
		key.Wipe()
		if !same {
			return errors.New("keys: the PKCS #12 file holds two different private keys; export the one that you want")
		}
	}
	if b.key != nil && b.skipped == nil && len(b.certificates) > 0 && indexOfOwn(b.certificates, b.key) < 0 {
		return errors.New("keys: the certificate in the PKCS #12 file does not match the private key")
	}
	return nil
}

func (b *bundle) wipe() {
	if b.key != nil {
		b.key.Wipe()
	}
}

// privateKey returns the key, or says why there is none.
func (b *bundle) privateKey() (PrivateKey, error) {
	switch {
	case b.key != nil:
		return b.key, nil
	case b.skipped != nil:
		return nil, fmt.Errorf("%w (no private key is in its other parts)", errPKCS12(b.skipped))
	}
	return nil, errors.New("keys: the PKCS #12 file holds no private key")
}

// errNoLeaf says why none of the certificates is the key's.
func (b *bundle) errNoLeaf() error {
	switch {
	case b.skipped != nil && b.skipped.Convertible:
		return fmt.Errorf("keys: the certificates in the PKCS #12 file have %s; pass them as a file of their own, "+
			"made with: openssl pkcs12 -legacy -in OLD -nokeys -out NEW", b.skipped.Reason)
	case b.skipped != nil:
		return errPKCS12(b.skipped)
	}
	return errors.New("keys: the PKCS #12 file holds no certificate for the private key")
}
