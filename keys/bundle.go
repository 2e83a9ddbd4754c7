package keys

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/keys/internal/pbe"
	"github.com/ctcrypto/ctcrypto/keys/internal/pkcs12"
)

// A bundle is what a DER file holds, with its encryption taken off. Only PKCS #12
// has more in it than one key.
type bundle struct {
	keys         [][]byte // copies, which wipe clears
	certificates [][]byte
	skipped      *pbe.Refusal // why a part is unread, if one is
}

// openBundle takes a nil passphrase to mean that none was given.
func openBundle(data, passphrase []byte) (*bundle, error) {
	found, err := identifyDER(data)
	switch {
	case err != nil:
		return nil, err
	case found == structPKCS12:
		return openPKCS12(data, passphrase)
	case found == structEncrypted:
		data, err = decryptPKCS8(data, passphrase)
	default:
		data = bytes.Clone(data)
	}
	return &bundle{keys: [][]byte{data}}, err
}

func (b *bundle) wipe() {
	for _, key := range b.keys {
		clear(key)
	}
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
		cert, err := asCertificate(body)
		if err != nil {
			return nil, fmt.Errorf("%w (in a PKCS #12 file)", err)
		}
		b.certificates = append(b.certificates, cert)
	}
	for _, key := range file.Keys {
		b.keys = append(b.keys, bytes.Clone(key))
	}
	return b, nil
}

// openIfPKCS12 returns nothing for a file of another kind.
func openIfPKCS12(data, passphrase []byte) (_ *bundle, err error) {
	if file := decodeBare(data); file != nil {
		defer closeBare(file, &err)
		data = file
	}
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

// privateKey returns the bundle's one key. One of its certificates must be for
// that key, unless that may be in an unread part.
func (b *bundle) privateKey() (key PrivateKey, err error) {
	for i, encoded := range b.keys {
		next, err := parsePlainDER(encoded)
		switch {
		case i == 0 && err != nil:
			return nil, err
		case i == 0:
			key = next
			continue
		case err == nil:
			if !key.Equal(next) {
				err = errors.New("keys: the PKCS #12 file holds two different private keys; export the one that you want")
			}
			next.Wipe()
		}
		if err != nil {
			key.Wipe()
			return nil, err
		}
	}
	switch {
	case len(b.keys) == 0 && b.skipped != nil:
		return nil, errPKCS12(b.skipped)
	case len(b.keys) == 0:
		return nil, errors.New("keys: the PKCS #12 file holds no private key")
	case b.skipped == nil && len(b.certificates) > 0 && indexOfOwn(b.certificates, key) < 0:
		key.Wipe()
		return nil, b.errNoLeaf()
	}
	return key, nil
}

// errNoLeaf says why none of the certificates is the key's.
func (b *bundle) errNoLeaf() error {
	switch {
	case b.skipped != nil && b.skipped.Convertible:
		return fmt.Errorf("keys: the certificates in the PKCS #12 file have %s; pass them as a file of their own, "+
			"made with: openssl pkcs12 -legacy -in OLD -nokeys -out NEW", b.skipped.Reason)
	case b.skipped != nil:
		return errPKCS12(b.skipped)
	case len(b.certificates) == 0:
		return errors.New("keys: the PKCS #12 file holds no certificate")
	}
	return errors.New("keys: the certificate in the PKCS #12 file does not match the private key")
}
