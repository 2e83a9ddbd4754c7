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
	var chain [][]byte
	var priv PrivateKey
	var err error
	ct.Do[ct.Large](func() { chain, priv, err = readKeyPair(cert, key, passphrase) })
	if err != nil {
		return tls.Certificate{}, err
	}
	pair, err := newKeyPair(chain, priv)
	if err != nil {
		priv.Wipe()
	}
	return pair, err
}

func newKeyPair(chain [][]byte, key PrivateKey) (tls.Certificate, error) {
	leaf, err := x509.ParseCertificate(chain[0])
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("keys: crypto/x509 refuses the first certificate: %w", err)
	}
	signer, err := Signer(key)
	if err != nil {
		return tls.Certificate{}, err
	}
	switch i := indexOfOwn(chain, key); {
	case i < 0:
		return tls.Certificate{}, errors.New("keys: the certificate does not match the private key")
	case i > 0:
		return tls.Certificate{}, fmt.Errorf("keys: the first certificate does not match the private key, but number %d does: put that one first", i+1)
	}
	return tls.Certificate{Certificate: chain, PrivateKey: signer, Leaf: leaf}, nil
}

// readKeyPair returns at least one certificate, and the key.
func readKeyPair(cert, key, passphrase []byte) (chain [][]byte, priv PrivateKey, err error) {
	oneFile := len(cert) == 0 || ct.EqualBytes(cert, key) == 1 //ct:declassify a verdict: whether one file was given twice
	source := cert
	if oneFile {
		source = key
	}
	b, err := openIfPKCS12(source, passphrase)
	switch {
	case err != nil:
		return nil, nil, err
	case b == nil:
		if chain, err = certificates(cert); err == nil {
			priv, err = findPrivateKey(key, passphrase, false) // only cert has to match
		}
		return chain, priv, err
	case oneFile:
		priv, err = b.privateKey()
	default:
		b.wipe()
		priv, err = findPrivateKey(key, passphrase, false)
	}
	if err != nil {
		return nil, nil, err
	}
	own := indexOfOwn(b.certificates, priv)
	if own < 0 {
		priv.Wipe()
		return nil, nil, b.errNoLeaf()
	}
	return chainFrom(b.certificates[own], b.certificates), priv, nil
}

// chainFrom returns leaf and then its issuers, as far as crypto/x509 finds them in pool.
func chainFrom(leaf []byte, pool [][]byte) [][]byte {
	var unused []*x509.Certificate
	for _, raw := range pool {
		if cert, err := x509.ParseCertificate(raw); err == nil {
			unused = append(unused, cert)
		}
	}
	chain := [][]byte{leaf}
	last, err := x509.ParseCertificate(leaf)
	for err == nil && !issued(last, last) {
		unused = slices.DeleteFunc(unused, last.Equal)
		next := slices.IndexFunc(unused, func(cert *x509.Certificate) bool { return issued(cert, last) })
		if next < 0 {
			break
		}
		last = unused[next]
		chain = append(chain, last.Raw)
	}
	return chain
}

// issued goes by key identifiers if both have one, and otherwise by names.
func issued(issuer, cert *x509.Certificate) bool {
	if len(issuer.SubjectKeyId) > 0 && len(cert.AuthorityKeyId) > 0 {
		return bytes.Equal(issuer.SubjectKeyId, cert.AuthorityKeyId)
	}
	return bytes.Equal(issuer.RawSubject, cert.RawIssuer)
}
