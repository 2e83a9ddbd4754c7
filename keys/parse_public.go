package keys

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
)

// ParsePublicKey reads the public key in a file, and works out its form: SPKI
// (with a compressed point too), PKCS #1 or an X.509 certificate, in PEM, DER or
// bare base64; a line of authorized_keys; or RFC 4716.
// The result is a *PublicKey of the rsa, ecdsa,
// ed25519 or mldsa package, or of ecdh for X25519, or an encapsulation key of mlkem.
//
// It reads text as [ParsePrivateKey] does. A chain gives the key of its first
// certificate, and no certificate is verified. It is an error for the file to
// hold only a private key, or two different public keys, a chain's issuers aside.
// A private key in the file stays as secret as in ParsePrivateKey.
func ParsePublicKey(data []byte) (key PublicKey, err error) {
	ct.Do[ct.Large](func() { key, err = findPublicKey(data) })
	return key, err
}

func findPublicKey(data []byte) (_ PublicKey, err error) {
	if file := decodeBare(data); file != nil {
		defer closeBare(file, &err)
		data = file
	}
	if err := checkFile(data); err != nil {
		return nil, err
	}
	if isDER(data) {
		return parsePublicDER(data)
	}
	text := armor.Text(data)
	defer clear(text) // A private key may share the file.
	blocks, err := armor.Blocks(text)
	if err != nil {
		return nil, err
	}
	public := filterBlocks(blocks, isPublicLabel)
	if chain := filterBlocks(blocks, isCertificateLabel); len(chain) > 0 {
		public = append(public, chain[0])
	}
	if len(public) > 0 {
		return parseOnlyPublicKey(public)
	}
	if foreignText(text) == "" {
		if key, found, err := parseAuthorizedKey(text); found || err != nil {
			return key, err
		}
		if len(blocks) == 0 && hasSSHKeyType(text) {
			return nil, errors.New("keys: the OpenSSH public key is truncated, damaged or commented out")
		}
	}
	return nil, errNotFound("a public key", text, blocks)
}

// parseOnlyPublicKey returns the key that all the blocks hold.
func parseOnlyPublicKey(blocks []armor.Block) (PublicKey, error) {
	var key PublicKey
	for i, block := range blocks {
		next, err := parsePublicBlock(block)
		if err != nil {
			return nil, err
		}
		if i > 0 && !next.Equal(key) {
			return nil, fmt.Errorf("keys: the file holds two different public keys, on lines %d and %d; keep one", blocks[0].Line, block.Line)
		}
		key = next
	}
	return key, nil
}

func parsePublicBlock(block armor.Block) (PublicKey, error) {
	body, err := block.Decode()
	if err != nil {
		return nil, err
	}
	if err := checkPublic(body, "a public key", structSPKI, structPKCS1Public, structCertificate); err != nil {
		return nil, err
	}
	return parsePublicDER(body)
}

// checkPublic wipes body unless its tags show one of the given structures: a
// label is no proof that it holds no secret.
func checkPublic(body []byte, wanted string, structures ...structure) error {
	found, err := identifyDER(body)
	if err == nil && !slices.Contains(structures, found) {
		err = fmt.Errorf("keys: found %s where %s is wanted", found, wanted)
	}
	if err != nil {
		clear(body)
	}
	return err
}
