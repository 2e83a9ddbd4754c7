package keys

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// A structure is a kind of DER file. Its text names it in errors.
type structure string

const (
	structPKCS8        structure = "a PKCS #8 private key"
	structEncrypted    structure = "an encrypted PKCS #8 private key"
	structPKCS1        structure = "a PKCS #1 private key"
	structSEC1         structure = "a SEC 1 private key"
	structDSA          structure = "a DSA private key"
	structSPKI         structure = "a public key"
	structPKCS1Public  structure = "a PKCS #1 public key"
	structCertificate  structure = "a certificate"
	structPKCS7        structure = "a PKCS #7 bundle"
	structPKCS12       structure = "a PKCS #12 bundle"
	structUnrecognised structure = "DER that is no known kind of key"
)

// openDER returns a reader of the fields of the SEQUENCE that data is.
// Padding may follow it.
func openDER(data []byte) *der.Reader {
	r := der.NewReader(data)
	fields := r.Enter(der.Sequence)
	r.SkipPadding()
	r.End()
	return fields
}

// identifyDER tells the structures apart by the tags of their first fields.
func identifyDER(data []byte) (structure, error) {
	r := openDER(data)
	if len(data) == 0 || r.Err() == der.ErrTruncated {
		return "", errors.New("keys: the file is truncated: its DER ends before the length that it declares")
	}
	// One letter for each field, and for the first field inside a SEQUENCE.
	var shape string
	for len(shape) < 12 && r.Peek() != 0 {
		tag := r.Peek()
		field := r.Enter(tag)
		shape += tagLetter(tag)
		if tag == der.Sequence {
			shape += "(" + tagLetter(field.Peek()) + ")"
		}
	}
	if err := r.Err(); err != nil {
		return "", malformedDER("DER", err)
	}
	if len(shape) >= 4 && strings.Trim(shape, "I") == "" && hasRSAExponent(data) {
		return structPKCS1, nil
	}
	for _, known := range shapes {
		if shape == known.shape || known.more && strings.HasPrefix(shape, known.shape) {
			return known.structure, nil
		}
	}
	return structUnrecognised, nil
}

// shapes lists the fields of each structure, as identifyDER spells them. The
// first match counts.
var shapes = [...]struct {
	shape     string
	more      bool // other fields may follow
	structure structure
}{
	{"IS(O)X", true, structPKCS8},
	{"S(O)X", false, structEncrypted},
	{"IIIIIIIII", true, structPKCS1},
	{"IX", true, structSEC1},
	{"IIIIII", false, structDSA},
	{"S(O)B", false, structSPKI},
	{"II", false, structPKCS1Public},
	{"S(0)S(O)B", false, structCertificate},
	{"S(I)S(O)B", false, structCertificate}, // version 1
	{"O0", false, structPKCS7},
	{"IS(O)", true, structPKCS12},
}

func tagLetter(tag der.Tag) string {
	switch tag {
	case der.Integer:
		return "I"
	case der.BitString:
		return "B"
	case der.OctetString, der.OctetPieces:
		return "X"
	case der.ObjectIdentifier:
		return "O"
	case der.Sequence:
		return "S"
	case der.Constructed0:
		return "0"
	}
	return "?"
}

// parsePrivateDER parses a private key in any DER form. A nil passphrase means
// that none was given.
func parsePrivateDER(data, passphrase []byte) (PrivateKey, error) {
	b, err := openBundle(data, passphrase)
	if err != nil {
		return nil, err
	}
	defer b.wipe()
	return b.privateKey()
}

// parsePlainDER parses a private key that is not encrypted. All forms share one
// call of parsePrivate, since ctlint follows every kind of key anew at each.
func parsePlainDER(data []byte) (PrivateKey, error) {
	found, err := identifyDER(data)
	var alg algorithm
	private, public := data, []byte(nil)
	switch {
	case err != nil:
	case found == structPKCS8:
		alg, private, public, err = readPKCS8(data)
		defer clear(private)
	case found == structPKCS1:
		alg.id = oidRSA
	case found == structSEC1:
		alg.id = oidEC
	default:
		err = found.unwanted("a private key")
	}
	if err != nil {
		return nil, err
	}
	key, err := alg.parsePrivate(private)
	if err != nil {
		return nil, err
	}
	return alg.checkPublicHalf(key, public)
}

// parsePublicDER parses a public key in any DER form, or a certificate's.
func parsePublicDER(data []byte) (PublicKey, error) {
	found, err := identifyDER(data)
	if err != nil {
		return nil, err
	}
	switch found {
	case structSPKI:
		return readSPKI(openDER(data))
	case structPKCS1Public:
		return parsePKCS1Public(data)
	case structCertificate:
		return parseCertificateKey(data)
	}
	return nil, found.unwanted("a public key")
}

// unwanted is the error for a file of the wrong kind.
func (found structure) unwanted(wanted string) error {
	var advice string
	switch found {
	case structDSA:
		return errUnsupportedKey("algorithm DSA")
	case structEncrypted:
		advice = "; use ParsePrivateKeyWithPassphrase, or extract the public key with: openssl pkey -provider default -provider legacy -in OLD -pubout -out NEW"
	case structPKCS8, structPKCS1, structSEC1:
		advice = "; use ParsePrivateKey, or extract the public key with: openssl pkey -in OLD -pubout -out NEW"
	case structPKCS7:
		advice = "; extract its certificates with: openssl pkcs7 -inform DER -in OLD -print_certs -out NEW"
	case structPKCS12:
		advice = "; use ParsePrivateKeyWithPassphrase and the key's Public method, or extract its certificate with: openssl pkcs12 -legacy -in OLD -nokeys -clcerts -out NEW"
	}
	return fmt.Errorf("keys: found %s where %s is wanted%s", found, wanted, advice)
}

// malformedDER names the structure in which a [der.Reader] failed, if it did.
func malformedDER(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("keys: malformed %s: %w", what, err)
}

// asPrivate and asPublic pass on a constructor's result, with a nil interface
// on failure.
func asPrivate[K PrivateKey](key K, err error) (PrivateKey, error) {
	if err != nil {
		return nil, fmt.Errorf("keys: invalid private key: %w", err)
	}
	return key, nil
}

func asPublic[K PublicKey](key K, err error) (PublicKey, error) {
	if err != nil {
		return nil, fmt.Errorf("keys: invalid public key: %w", err)
	}
	return key, nil
}
