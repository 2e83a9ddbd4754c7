package kem

import (
	"bytes"
	"errors"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kemring"
	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// stack bounds what making a key, encapsulating or decapsulating uses.
type stack = ct.Medium

// An EncapsulationKey is a public key with all that is derived from it. It never
// changes once it is made.
//
//ct:public
type EncapsulationKey struct {
	params *Params       // nil in the zero value
	t      []kemring.NTT // t̂
	aT     []kemring.NTT // the transpose of Â, row by row
	rho    [32]byte
	hash   [32]byte // H(ek)
}

var errModulus = errors.New("mlkem: invalid encapsulation key: a coefficient is not below q = 3329")

// NewEncapsulationKey decodes a key, with the checks of section 7.2.
//
//ct:public encoding
func NewEncapsulationKey(p *Params, encoding []byte) (*EncapsulationKey, error) {
	if len(encoding) != p.EncapsulationKeySize() {
		return nil, p.badLength("encapsulation key", len(encoding), p.EncapsulationKeySize())
	}
	r := kemring.Select()
	ek := &EncapsulationKey{params: p, rho: [32]byte(encoding[p.k*encodedSize:])}
	ek.expandMatrix(r, encoding)
	for i := range ek.t {
		given := (*[encodedSize]byte)(encoding[i*encodedSize:])
		var again [encodedSize]byte
		r.Decode(&ek.t[i], given)
		r.Encode(&again, &ek.t[i])
		if !bytes.Equal(again[:], given[:]) {
			return nil, errModulus
		}
	}
	return ek, nil
}

func (ek *EncapsulationKey) valid() bool { return ek != nil && ek.params != nil }

// encodeVector sets the start of out to ByteEncode₁₂(v), and returns the rest.
func encodeVector(r kemring.Ring, out []byte, v []kemring.NTT) []byte {
	for i := range v {
		r.Encode((*[encodedSize]byte)(out[i*encodedSize:]), &v[i])
	}
	return out[len(v)*encodedSize:]
}

// encode is line 19 of algorithm 13. It returns the start of room.
func (ek *EncapsulationKey) encode(r kemring.Ring, room []byte) []byte {
	copy(encodeVector(r, room, ek.t), ek.rho[:])
	return room[:ek.params.EncapsulationKeySize()]
}

// setHash hashes the key's encoding.
func (ek *EncapsulationKey) setHash(r kemring.Ring) {
	var room [maxSize]byte
	hashH(&ek.hash, ek.encode(r, room[:]))
}

// Bytes returns the key's encoding, or nil for the zero key.
func (ek *EncapsulationKey) Bytes() []byte {
	if !ek.valid() {
		return nil
	}
	return ek.encode(kemring.Select(), make([]byte, ek.params.EncapsulationKeySize()))
}

// Equal reports whether two keys have the same Bytes. The zero key equals nothing.
func (ek *EncapsulationKey) Equal(other *EncapsulationKey) bool {
	return ek.valid() && other.valid() && ek.rho == other.rho && slices.Equal(ek.t, other.t)
}

// Encapsulate is algorithm 20. It panics on the zero key, having no error to return.
//
//ct:secret sharedKey
func (ek *EncapsulationKey) Encapsulate() (sharedKey, ciphertext []byte) {
	// m is drawn where K will replace it, so that it leaves no copy.
	key := new([SharedKeySize]byte)
	if err := secret.ReadRandom(key[:], nil); err != nil {
		panic("mlkem: " + err.Error())
	}
	return key[:], ek.EncapsulateInternal(key, key)
}

// EncapsulateInternal is algorithm 17, which is given its randomness m. Only tests
// may choose it. sharedKey may be m.
//
//ct:secret sharedKey, m
func (ek *EncapsulationKey) EncapsulateInternal(sharedKey, m *[32]byte) (ciphertext []byte) {
	if !ek.valid() {
		panic("mlkem: encapsulation key is nil or uninitialised")
	}
	c := make([]byte, ek.params.CiphertextSize())
	ct.Do[stack](func() {
		r := kemring.Select()
		var key [SharedKeySize]byte
		var n noise
		ek.derive(r, &key, &n, m)
		ek.encrypt(r, c, m, &n)
		*sharedKey = key
	})
	return c //ct:declassify the ciphertext is published
}

// derive sets what algorithms 17 and 18 take from G(m ‖ H(ek)): K, and the noise of
// K-PKE.Encrypt.
func (ek *EncapsulationKey) derive(r kemring.Ring, key *[SharedKeySize]byte, n *noise, m *[32]byte) {
	var g [64]byte // K ‖ r
	hashG(&g, m[:], ek.hash[:])
	copy(key[:], g[:32])
	n.sample(r, ek.params, (*[32]byte)(g[32:]))
}
