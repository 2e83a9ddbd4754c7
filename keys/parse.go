package keys

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
)

// maxPrivateBlocks bounds the work on a file that repeats one key, since each
// copy may need its own key derivation.
const maxPrivateBlocks = 4

// ParsePrivateKey reads the private key in a file, and works out its form:
// PKCS #8, PKCS #1, SEC 1, PKCS #12 or OpenSSH's own, in PEM, DER or bare base64.
// A NIST curve may be named or spelt out as parameters. The result is a
// *PrivateKey of the rsa, ecdsa, ed25519 or mldsa package, or of ecdh for
// X25519, or a decapsulation key of mlkem. An ML-KEM or ML-DSA key must come
// with its seed, and an expanded key beside the seed must match it.
//
// Text may be UTF-8 or UTF-16, with any line ends, line length and indentation.
// Text and other blocks around the key are skipped. It is an error for the file
// to hold two different private keys, a damaged one, or public keys or certificates
// of which none is this key's, or to be over 1 MiB. An encrypted key gives
// [ErrMissingPassphrase].
//
// The time taken depends on the file's layout and the key's type and size, and
// not on its secret. data is neither changed nor kept.
func ParsePrivateKey(data []byte) (PrivateKey, error) {
	return ParsePrivateKeyWithPassphrase(data, nil)
}

// ParsePrivateKeyWithPassphrase is like [ParsePrivateKey], and also opens
// encrypted PKCS #8, PKCS #12, OpenSSH and legacy PEM (DEK-Info) files, under
// AES, DES, 3DES or OpenSSH's ChaCha20-Poly1305. It returns [ErrWrongPassphrase]
// if the key does not decrypt. A nil passphrase is a missing one, and a key that
// is not encrypted ignores it.
func ParsePrivateKeyWithPassphrase(data, passphrase []byte) (PrivateKey, error) {
	return parsePrivateFile(data, passphrase, true)
}

// parsePrivateFile skips the file's certificates unless checkChain is set.
func parsePrivateFile(data, passphrase []byte, checkChain bool) (key PrivateKey, err error) {
	ct.Do[ct.Large](func() { key, err = findPrivateKey(data, passphrase, checkChain) })
	return key, err
}

func findPrivateKey(data, passphrase []byte, checkChain bool) (_ PrivateKey, err error) {
	if file := decodeBare(data); file != nil {
		defer closeBare(file, &err)
		data = file
	}
	if err := checkFile(data); err != nil {
		return nil, err
	}
	// Every form takes one path, since ctlint follows each kind of key anew at each call.
	var text []byte
	blocks := []armor.Block{armor.Decoded("PRIVATE KEY", data)}
	if armor.HasPrefix(data, openSSHMagic) {
		blocks[0].Label = "OPENSSH PRIVATE KEY"
	} else if !isDER(data) {
		text = armor.Text(data)
		defer clear(text)
		if blocks, err = armor.Blocks(text); err != nil {
			return nil, err
		}
	}
	private := filterBlocks(blocks, isPrivateLabel)
	if len(private) == 0 {
		return nil, errNotFound("a private key", text, blocks)
	}
	key, err := parseOnlyPrivateKey(private, filterBlocks(blocks, isParametersLabel), passphrase)
	if err != nil {
		return nil, err
	}
	err = checkPublicBlocks(key, "public key", filterBlocks(blocks, isPublicLabel))
	if err == nil && checkChain {
		err = checkPublicBlocks(key, "certificate", filterBlocks(blocks, isCertificateLabel))
	}
	if err != nil {
		key.Wipe()
		return nil, err
	}
	return key, nil
}

// parsePrivateBlock takes the curve of a SEC 1 key that names none from the first
// of parameters.
func parsePrivateBlock(block armor.Block, parameters []armor.Block, passphrase []byte) (PrivateKey, error) {
	dekInfo, block, err := block.CutDEKInfo()
	if err != nil {
		return nil, err
	}
	body, err := block.Decode()
	if err != nil {
		return nil, err
	}
	defer clear(body)
	if dekInfo != "" {
		if body, err = decryptLegacyPEM(dekInfo, body, passphrase); err != nil {
			return nil, err
		}
		defer clear(body)
	}
	switch {
	case block.Label == "OPENSSH PRIVATE KEY":
		return parseOpenSSHPrivate(body, passphrase)
	case block.Label == "EC PRIVATE KEY" && len(parameters) > 0 && lacksCurve(body):
		if body, err = withCurve(body, parameters[0]); err != nil {
			return nil, err
		}
		defer clear(body)
	}
	return parsePrivateDER(body, passphrase)
}

// parseOnlyPrivateKey returns the key that all the blocks hold.
func parseOnlyPrivateKey(blocks, parameters []armor.Block, passphrase []byte) (key PrivateKey, err error) {
	if len(blocks) > maxPrivateBlocks {
		return nil, fmt.Errorf("keys: the file holds %d private key blocks; keep one", len(blocks))
	}
	for i, block := range blocks {
		next, err := parsePrivateBlock(block, parameters, passphrase)
		switch {
		case i == 0 && err != nil:
			return nil, err
		case i == 0:
			key = next
			continue
		case err != nil:
			key.Wipe()
			return nil, fmt.Errorf("%w (in a further private key, on line %d)", err, block.Line)
		}
		same := key.Equal(next)
		next.Wipe()
		if !same {
			key.Wipe()
			return nil, fmt.Errorf("keys: the file holds two different private keys, on lines %d and %d; keep one", blocks[0].Line, block.Line)
		}
	}
	return key, nil
}

// checkPublicBlocks checks that one of the blocks, if there are any, holds the
// public half of key. The others may be of algorithms that we lack.
func checkPublicBlocks(key PrivateKey, kind string, blocks []armor.Block) (first error) {
	for _, block := range blocks {
		switch public, err := parsePublicBlock(block); {
		case err == nil && public.Equal(key.Public()):
			return nil
		case first != nil:
		case err != nil:
			first = fmt.Errorf("%w (in the %s on line %d)", err, kind, block.Line)
		default:
			first = fmt.Errorf("keys: the %s on line %d does not match the private key", kind, block.Line)
		}
	}
	return first
}
