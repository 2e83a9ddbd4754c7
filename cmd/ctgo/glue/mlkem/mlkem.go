// Package mlkem takes the place of crypto/internal/fips140/mlkem in crypto/mlkem
// and its mlkemtest.
//
//ct:strict
package mlkem

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/entropy"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kem"
)

// A key knows its parameter set, so one type serves both.
type (
	DecapsulationKey768  = DecapsulationKey
	DecapsulationKey1024 = DecapsulationKey
	EncapsulationKey768  = EncapsulationKey
	EncapsulationKey1024 = EncapsulationKey
)

// A DecapsulationKey is a private key.
type DecapsulationKey struct{ ours *kem.DecapsulationKey }

func GenerateKey768() (*DecapsulationKey, error)  { return generate(kem.MLKEM768) }
func GenerateKey1024() (*DecapsulationKey, error) { return generate(kem.MLKEM1024) }

func generate(set *kem.Params) (*DecapsulationKey, error) {
	seed := make([]byte, kem.SeedSize)
	defer clear(seed)
	entropy.Default(seed)
	return expand(set, seed)
}

func NewDecapsulationKey768(seed []byte) (*DecapsulationKey, error) {
	return expand(kem.MLKEM768, seed)
}

func NewDecapsulationKey1024(seed []byte) (*DecapsulationKey, error) {
	return expand(kem.MLKEM1024, seed)
}

func expand(set *kem.Params, seed []byte) (*DecapsulationKey, error) {
	key, err := kem.NewDecapsulationKey(set, seed)
	if err != nil {
		return nil, errors.New("mlkem: invalid seed length")
	}
	return &DecapsulationKey{key}, nil
}

// Bytes returns a copy of the seed.
func (k *DecapsulationKey) Bytes() []byte { return k.ours.Bytes() }

// EncapsulationKey returns the public half.
func (k *DecapsulationKey) EncapsulationKey() *EncapsulationKey {
	return &EncapsulationKey{k.ours.EncapsulationKey()}
}

// Decapsulate returns the shared key. Nothing wipes k, so only a length can be wrong.
func (k *DecapsulationKey) Decapsulate(ciphertext []byte) ([]byte, error) {
	sharedKey, err := k.ours.Decapsulate(ciphertext)
	if err != nil {
		return nil, errors.New("mlkem: invalid ciphertext length")
	}
	return sharedKey, nil
}

// An EncapsulationKey is a public key.
type EncapsulationKey struct{ ours *kem.EncapsulationKey }

//ct:public encoding
func NewEncapsulationKey768(encoding []byte) (*EncapsulationKey, error) {
	return parse(kem.MLKEM768, encoding)
}

//ct:public encoding
func NewEncapsulationKey1024(encoding []byte) (*EncapsulationKey, error) {
	return parse(kem.MLKEM1024, encoding)
}

func parse(set *kem.Params, encoding []byte) (*EncapsulationKey, error) {
	if len(encoding) != set.EncapsulationKeySize() {
		return nil, errors.New("mlkem: invalid encapsulation key length")
	}
	key, err := kem.NewEncapsulationKey(set, encoding)
	if err != nil {
		return nil, errors.New("mlkem: invalid polynomial encoding")
	}
	return &EncapsulationKey{key}, nil
}

// Bytes returns the key's encoding.
func (k *EncapsulationKey) Bytes() []byte { return k.ours.Bytes() }

// Encapsulate draws a shared key.
func (k *EncapsulationKey) Encapsulate() (sharedKey, ciphertext []byte) {
	m := new([kem.SharedKeySize]byte)
	entropy.Default(m[:])
	return m[:], k.ours.EncapsulateInternal(m, m)
}

// EncapsulateInternal is given its randomness, by a test.
func (k *EncapsulationKey) EncapsulateInternal(m *[32]byte) (sharedKey, ciphertext []byte) {
	key := new([kem.SharedKeySize]byte)
	return key[:], k.ours.EncapsulateInternal(key, m)
}
