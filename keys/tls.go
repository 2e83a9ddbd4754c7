package keys

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"slices"
)

// LoadX509KeyPair is [X509KeyPair] for the contents of two files, which may be
// the same file. It wipes its copy of them. An error names the file, unless
// there is none and the name looks like a key.
//
//ct:public certFile, keyFile
func LoadX509KeyPair(certFile, keyFile string) (tls.Certificate, error) {
	certPEM, err := loadFile("certFile", certFile)
	if err != nil {
		return tls.Certificate{}, err
	}
	defer clear(certPEM)
	keyPEM, err := loadFile("keyFile", keyFile)
	if err != nil {
		return tls.Certificate{}, err
	}
	defer clear(keyPEM)
	cert, err := X509KeyPair(certPEM, keyPEM)
	if err != nil { // both opened, so their names are names
		return tls.Certificate{}, fmt.Errorf("%w (certificate file %s, key file %s)", err, certFile, keyFile)
	}
	return cert, nil
}

// X509KeyPair is like [tls.X509KeyPair], but the result's PrivateKey is a
// [Signer], so that handshakes sign with this module. certPEM holds a chain in
// PEM or DER, the key's own certificate first; the chain is not verified. keyPEM
// holds anything that [ParsePrivateKey] reads. Leaf is set.
//
// For an encrypted key, or one that must be wiped later, put the Signer of the
// parsed key in a tls.Certificate yourself.
func X509KeyPair(certPEM, keyPEM []byte) (tls.Certificate, error) {
	chain, err := certificates(certPEM)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(chain[0])
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("keys: crypto/x509 refuses the first certificate: %w", err)
	}
	key, err := parsePrivateFile(keyPEM, nil, false) // only certPEM has to match
	if err != nil {
		return tls.Certificate{}, err
	}
	signer, err := Signer(key)
	if err == nil {
		err = checkLeaf(chain, key)
	}
	if err != nil {
		key.Wipe()
		return tls.Certificate{}, err
	}
	return tls.Certificate{Certificate: chain, PrivateKey: signer, Leaf: leaf}, nil
}

// checkLeaf checks that the first certificate of chain is for key.
func checkLeaf(chain [][]byte, key PrivateKey) error {
	switch i := slices.IndexFunc(chain, func(der []byte) bool {
		pub, err := parsePublicDER(der)
		return err == nil && pub.Equal(key.Public())
	}); {
	case i < 0:
		return errors.New("keys: the certificate does not match the private key")
	case i > 0:
		return fmt.Errorf("keys: the first certificate does not match the private key, but number %d does: put that one first", i+1)
	}
	return nil
}
