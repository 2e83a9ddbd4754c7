package keys

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// certificates returns the DER certificates of a PEM or DER file, in order.
// There is at least one. A private key in the same file is not decoded.
func certificates(data []byte) (chain [][]byte, err error) {
	ct.Do[ct.Small](func() { chain, err = findCertificates(data) })
	return chain, err
}

func findCertificates(data []byte) (_ [][]byte, err error) {
	if file := decodeBare(data); file != nil {
		defer closeBare(file, &err)
		data = file
	}
	if err := checkFile(data); err != nil {
		return nil, err
	}
	if isDER(data) {
		return splitCertificates(data)
	}
	text := armor.Text(data)
	defer clear(text)
	blocks, err := armor.Blocks(text)
	if err != nil {
		return nil, err
	}
	var chain [][]byte
	for _, block := range filterBlocks(blocks, isCertificateLabel) {
		body, err := block.Decode()
		if err != nil {
			return nil, err
		}
		cert, err := asCertificate(body)
		if err != nil {
			return nil, fmt.Errorf("%w (in the block on line %d)", err, block.Line)
		}
		chain = append(chain, cert)
	}
	if len(chain) == 0 {
		return nil, errNotFound("a certificate", text, blocks)
	}
	return chain, nil
}

// splitCertificates returns copies of DER certificates that lie end to end.
func splitCertificates(data []byte) ([][]byte, error) {
	var chain [][]byte
	r := der.NewReader(data)
	for r.Peek() == der.Sequence {
		whole := r.Whole(der.Sequence)
		if r.Err() != nil {
			break
		}
		cert, err := asCertificate(bytes.Clone(whole))
		if err != nil {
			return nil, err
		}
		chain = append(chain, cert)
	}
	r.SkipPadding()
	switch err := r.End(); {
	case err == der.ErrTruncated:
		return nil, errors.New("keys: the certificate file is truncated")
	case err != nil:
		return nil, malformedDER("certificate", err)
	}
	return chain, nil
}

// asCertificate returns a copy of body, less any padding, as public data if it is a certificate.
func asCertificate(body []byte) ([]byte, error) {
	if err := checkPublic(body, "a certificate", structCertificate); err != nil {
		return nil, err
	}
	cert := bytes.Clone(der.NewReader(body).Whole(der.Sequence))
	return cert, nil //ct:declassify a certificate is published
}

// indexOfOwn returns the place of the first certificate that is for key, or -1.
func indexOfOwn(certs [][]byte, key PrivateKey) int {
	return slices.IndexFunc(certs, func(cert []byte) bool {
		pub, err := parseCertificateKey(cert)
		return err == nil && pub.Equal(key.Public())
	})
}

// parseCertificateKey returns the subject's key from a Certificate (RFC 5280,
// section 4.1). It checks nothing else that the certificate says.
func parseCertificateKey(data []byte) (PublicKey, error) {
	tbs := openDER(data).Enter(der.Sequence)
	tbs.Skip(der.Constructed0) // version
	tbs.Read(der.Integer)      // serialNumber
	tbs.Read(der.Sequence)     // signature; in a request, the subject
	if isRequest := tbs.Enter(der.Sequence).Peek() == der.Sequence; isRequest {
		// An issuer's name holds SETs, but a request has its key here.
		return nil, errors.New("keys: found a certificate request; extract its key with: openssl req -inform DER -in OLD -noout -pubkey -out NEW")
	}
	tbs.Read(der.Sequence) // validity
	tbs.Read(der.Sequence) // subject
	spki := tbs.Enter(der.Sequence)
	if err := tbs.Err(); err != nil {
		return nil, malformedDER("certificate", err)
	}
	return readSPKI(spki)
}
