package pbe

import (
	"crypto"
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// A MAC is the HMAC of a PKCS #12 file, and how its key is derived.
type MAC struct {
	kdf     derivation
	hash    crypto.Hash
	keySize int
	tag     []byte
}

// ReadMAC reads the fields of MacData (RFC 7292, section 4). The error may be a *[Refusal].
func ReadMAC(r *der.Reader) (*MAC, error) {
	digestInfo := r.Enter(der.Sequence)
	algorithm := digestInfo.Enter(der.Sequence)
	m := &MAC{tag: digestInfo.Octets(der.OctetString)}
	digestInfo.End()
	m.kdf = derivation{method: byPKCS12, salt: r.Octets(der.OctetString), iterations: 1}
	if r.Peek() == der.Integer {
		m.kdf.iterations = r.PublicInt()
	}
	r.End()
	id := algorithm.OID()
	if id == "1.2.840.113549.1.5.14" {
		return m, m.readPBMAC1(algorithm.Only(der.Sequence))
	}
	for _, known := range knownHashes {
		if known.id == id {
			m.hash, m.kdf.hash, m.keySize = known.hash, known.hash, known.hash.Size()
			algorithm.OptionalNull()
			return m, m.kdf.check(algorithm)
		}
	}
	return nil, refuse(r, "MAC", id)
}

// readPBMAC1 reads parameters that replace MacData's own (RFC 9579).
func (m *MAC) readPBMAC1(r *der.Reader) error {
	keySize, err := m.kdf.readPBKDF2(r.Enter(der.Sequence))
	if err != nil {
		return err
	}
	// A short key would let a wrong passphrase pass (section 9), and a long one adds work.
	if keySize < 20 || keySize > hashes.MaxSize {
		return errors.New("the PBMAC1 key length is not from 20 to 64 bytes")
	}
	m.keySize = int(keySize)
	m.hash, err = readHMAC(r.Only(der.Sequence), "MAC")
	return err
}

// Iterations returns the iteration count.
func (m *MAC) Iterations() int64 { return m.kdf.iterations }

// Verify returns [ErrPassphrase] unless the MAC is that of data.
func (m *MAC) Verify(data, passphrase []byte) error {
	tag := make([]byte, m.hash.Size())
	defer clear(tag)
	for form := range m.kdf.forms(passphrase) {
		var err error
		ct.Do[ct.Medium](func() { err = m.sum(tag, data, passphrase, form) })
		if err != nil {
			return err
		}
		if ct.EqualBytes(tag, m.tag) == 1 { //ct:declassify an accept or reject verdict
			return nil
		}
	}
	return ErrPassphrase
}

// sum spells out HMAC, since package hmac would leave its state on the heap, and
// hashes.HMAC takes only one length of key.
func (m *MAC) sum(tag, data, passphrase []byte, form int) error {
	ct.ClearSlots()
	key := make([]byte, hashes.Kind(m.hash).BlockSize())
	defer clear(key)
	if m.kdf.method == byPKCS12 {
		m.kdf.pkcs12(key[:m.keySize], passphrase, form, forMAC)
	} else if err := m.kdf.pbkdf2(key[:m.keySize], passphrase); err != nil {
		return err
	}
	for _, pad := range [...]byte{0x36, 0x5c} {
		message := join(key, data, nil)
		for i := range key {
			message[i] ^= pad
		}
		hashes.Sum(m.hash, tag, message)
		clear(message)
		data = tag
	}
	return nil
}
