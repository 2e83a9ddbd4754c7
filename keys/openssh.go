package keys

import (
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/rsa"
)

const openSSHMagic = "openssh-key-v1\x00"

var (
	errSSHMagic       = errors.New("keys: the OPENSSH PRIVATE KEY block is not in the openssh-key-v1 format")
	errSSHCheck       = errors.New("keys: the OpenSSH private key is damaged: its check numbers differ")
	errSSHPadding     = errors.New("keys: the OpenSSH private key is damaged: its padding is wrong")
	errSSHMismatch    = errors.New("keys: the public key in the OpenSSH file does not match the private key")
	errSSHPrivateSize = errors.New("keys: the OpenSSH private key has the wrong size for its curve")
)

// parseOpenSSHPrivate decodes the format of OpenSSH's PROTOCOL.key, and keeps
// nothing of blob. It reveals the public key and the lengths of the fields.
// The format stores integers at their shortest, so a length tells whether an
// integer's top bit is set, and how many zero bytes it starts with.
// A file that no passphrase could open is refused before one is asked for.
func parseOpenSSHPrivate(blob, passphrase []byte) (PrivateKey, error) {
	r := &sshReader{rest: blob}
	// Names are compared in constant time: in a damaged file they may cover private bytes.
	magic := ct.EqualBytes(r.bytes(uint32(len(openSSHMagic))), []byte(openSSHMagic))
	if r.err == nil && magic == 0 { //ct:declassify a format's tag: the magic string
		return nil, errSSHMagic
	}
	encryption := readSSHEncryption(r)
	count := r.length()
	if r.err != nil {
		return nil, r.err
	}
	switch {
	case count == 0:
		return nil, errors.New("keys: the OpenSSH file holds no key")
	case count > 1:
		return nil, errors.New("keys: the OpenSSH file holds more than one private key")
	}
	header, section := r.string(), r.string()
	tag := encryption.readTag(r, section)
	if err := r.end(); err != nil {
		return nil, err
	}
	published := header //ct:declassify the public key is published
	pub, err := parseSSHPublic(published)
	if err != nil {
		return nil, err
	}
	if encryption.cipher != nil {
		plain := make([]byte, len(section))
		defer clear(plain)
		if err := encryption.decrypt(plain, section, tag, passphrase); err != nil {
			return nil, err
		}
		section = plain
	}
	return parseOpenSSHSection(section, published, pub)
}

// parseOpenSSHSection decodes the private section, which must belong to pub,
// whose encoding is header.
func parseOpenSSHSection(section, header []byte, pub PublicKey) (PrivateKey, error) {
	r := &sshReader{rest: section}
	check1, check2 := r.bytes(4), r.bytes(4)
	if ct.EqualBytes(check1, check2) == 0 { //ct:declassify the verdict on the two check numbers
		r.fail(errSSHCheck)
	}

	// The section repeats the header's fields before the private ones.
	h := &sshReader{rest: header}
	repeats := func(field []byte) {
		same := ct.EqualBytes(r.string(), field)
		if same == 0 { //ct:declassify the verdict on a repeated public field
			r.fail(errSSHMismatch)
		}
	}
	repeats(h.string()) // the algorithm
	var key PrivateKey
	var err error
	switch pub := pub.(type) {
	case *rsa.PublicKey:
		e, n := h.string(), h.string()
		repeats(n)
		repeats(e)
		key, err = readSSHPrivateRSA(r, pub)
	case *ecdsa.PublicKey:
		repeats(h.string()) // the curve
		repeats(h.string()) // the point
		key, err = readSSHPrivateECDSA(r, pub)
	case *ed25519.PublicKey:
		repeats(h.string())
		key, err = readSSHPrivateEd25519(r, pub)
	}
	if r.err != nil && err != nil { // the first is the cause of the second
		return nil, r.err
	}
	if err != nil {
		return nil, fmt.Errorf("keys: invalid OpenSSH private key: %w", err)
	}

	r.string() // the comment
	// The padding is 1, 2, 3 and so on. Writers differ on how much of it.
	var wrong byte
	for i, b := range r.rest {
		wrong |= b ^ byte(i+1)
	}
	if ct.Equal(uint64(wrong), 0) == 0 { //ct:declassify the verdict on the padding
		r.fail(errSSHPadding)
	}
	if !pub.Equal(key.Public()) {
		r.fail(errSSHMismatch)
	}
	if r.err != nil {
		key.Wipe()
		return nil, r.err
	}
	return key, nil
}

func readSSHPrivateRSA(r *sshReader, pub *rsa.PublicKey) (*rsa.PrivateKey, error) {
	d, qInv, p, q := r.mpint(), r.mpint(), r.mpint(), r.mpint()
	return rsa.NewPrivateKey(&rsa.Components{N: pub.N(), E: pub.E(), D: d, P: p, Q: q, Qinv: qInv})
}

func readSSHPrivateECDSA(r *sshReader, pub *ecdsa.PublicKey) (*ecdsa.PrivateKey, error) {
	compressed, err := pub.BytesCompressed()
	if err != nil {
		return nil, err
	}
	// On these curves a scalar is as long as a coordinate.
	scalar := make([]byte, len(compressed)-1)
	defer clear(scalar)
	d := r.mpint()
	extra := max(len(d)-len(scalar), 0)
	if ct.EqualBytes(d[:extra], make([]byte, extra)) == 0 { //ct:declassify the verdict on the scalar's size
		r.fail(errSSHPrivateSize)
	}
	copy(scalar[len(scalar)-len(d[extra:]):], d[extra:])
	return ecdsa.ParseRawPrivateKey(pub.Curve(), scalar)
}

// readSSHPrivateEd25519 reads the seed, which has a third copy of the public
// key after it.
func readSSHPrivateEd25519(r *sshReader, pub *ed25519.PublicKey) (*ed25519.PrivateKey, error) {
	pair := r.string()
	if len(pair) != ed25519.SeedSize+ed25519.PublicKeySize {
		r.fail(errSSHPrivateSize)
		return nil, r.err
	}
	if ct.EqualBytes(pair[ed25519.SeedSize:], pub.Bytes()) == 0 { //ct:declassify the verdict on the public key's third copy
		r.fail(errSSHMismatch)
	}
	return ed25519.NewPrivateKey(pair[:ed25519.SeedSize])
}
