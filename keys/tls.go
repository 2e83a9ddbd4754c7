package keys

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/ct"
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
// [Signer], so that handshakes sign with this module. It is
// [X509KeyPairWithPassphrase] with no passphrase.
func X509KeyPair(certPEM, keyPEM []byte) (tls.Certificate, error) {
	return X509KeyPairWithPassphrase(certPEM, keyPEM, nil)
}

// X509KeyPairWithPassphrase makes a TLS certificate whose PrivateKey is a
// [Signer], and whose Leaf is set. key holds anything that
// [ParsePrivateKeyWithPassphrase] reads. cert holds a chain in PEM or DER, the
// key's own certificate first. The chain is not verified.
//
// cert may also be a PKCS #12 file, or empty if key is one. The chain is then the
// key's own certificate and its issuers in order, and others are left out.
//
// For a key that must be wiped later, put the Signer of the parsed key in a
// tls.Certificate yourself.
func X509KeyPairWithPassphrase(cert, key, passphrase []byte) (tls.Certificate, error) {
	var b *bundle
	var chain [][]byte
	var err error
	ct.Do[ct.Large](func() { b, key, err = splitPKCS12(cert, key, passphrase) })
	if b != nil {
		defer b.wipe()
	} else if err == nil && len(cert) == 0 {
		err = errors.New("keys: the certificate file is empty, and the key file is not PKCS #12")
	} else if err == nil {
		chain, err = certificates(cert)
	}
	if err != nil {
		return tls.Certificate{}, err
	}
	return pairWith(key, passphrase, chain, b)
}

// pairWith opens the key, and takes the chain from b if that is not nil.
func pairWith(key, passphrase []byte, chain [][]byte, b *bundle) (tls.Certificate, error) {
	priv, err := parsePrivateFile(key, passphrase, false) // only cert has to match
	if err != nil {
		return tls.Certificate{}, err
	}
	var leaf *x509.Certificate
	signer, err := Signer(priv)
	if err == nil && b != nil {
		chain, err = b.chainFrom(indexOfOwn(b.certificates, priv))
	}
	if err == nil {
		leaf, err = parseLeaf(chain, indexOfOwn(chain, priv))
	}
	if err != nil {
		priv.Wipe()
		return tls.Certificate{}, err
	}
	return tls.Certificate{Certificate: chain, PrivateKey: signer, Leaf: leaf}, nil
}

// splitPKCS12 opens the PKCS #12 file that holds the chain, if one does. It also
// returns the file to read the key from, so that no file is decrypted twice.
func splitPKCS12(cert, key, passphrase []byte) (*bundle, []byte, error) {
	oneFile := len(cert) == 0 || ct.EqualBytes(cert, key) == 1 //ct:declassify a verdict: whether one file was given twice
	if oneFile {
		cert = key
	}
	b, err := openIfPKCS12(cert, passphrase)
	if oneFile && b != nil && len(b.keys) == 1 {
		key = b.keys[0]
	}
	return b, key, err
}

// parseLeaf parses the first certificate, given the place of the key's own.
func parseLeaf(chain [][]byte, own int) (*x509.Certificate, error) {
	switch leaf, err := x509.ParseCertificate(chain[0]); {
	case err != nil:
		return nil, fmt.Errorf("keys: crypto/x509 refuses the first certificate: %w", err)
	case own < 0:
		return nil, errors.New("keys: the certificate does not match the private key")
	case own > 0:
		return nil, fmt.Errorf("keys: the first certificate does not match the private key, but number %d does: put that one first", own+1)
	case leaf.PublicKey == nil: // no handshake could succeed
		return nil, errors.New("keys: crypto/tls cannot use a certificate whose key is restricted to RSA-PSS, or is of another kind that crypto/x509 lacks")
	default:
		return leaf, nil
	}
}

// chainFrom returns the certificate at own and then its issuers, of those that
// crypto/x509 can read.
func (b *bundle) chainFrom(own int) ([][]byte, error) {
	if own < 0 {
		return nil, b.errNoLeaf()
	}
	leaf := b.certificates[own]
	var unused []*x509.Certificate
	for _, raw := range b.certificates {
		if cert, err := x509.ParseCertificate(raw); err == nil {
			unused = append(unused, cert)
		}
	}
	chain := [][]byte{leaf}
	last, err := x509.ParseCertificate(leaf)
	for err == nil && !issued(last, last) {
		unused = slices.DeleteFunc(unused, last.Equal)
		next := indexOfIssuer(unused, last)
		if next < 0 {
			break
		}
		last = unused[next]
		chain = append(chain, last.Raw)
	}
	return chain, nil
}

// indexOfIssuer prefers a match of names too, since one key may have several.
func indexOfIssuer(certs []*x509.Certificate, cert *x509.Certificate) int {
	found := -1
	for i, issuer := range certs {
		switch {
		case !issued(issuer, cert):
		case bytes.Equal(issuer.RawSubject, cert.RawIssuer):
			return i
		case found < 0:
			found = i
		}
	}
	return found
}

// issued goes by key identifiers if both have one, and otherwise by names.
func issued(issuer, cert *x509.Certificate) bool {
	if len(issuer.SubjectKeyId) > 0 && len(cert.AuthorityKeyId) > 0 {
		return bytes.Equal(issuer.SubjectKeyId, cert.AuthorityKeyId)
	}
	return bytes.Equal(issuer.RawSubject, cert.RawIssuer)
}
