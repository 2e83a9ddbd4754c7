package timing

import (
	"encoding/binary"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/lattice/dsa"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kem"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kemring"
)

// Both schemes sample a public matrix by rejection, in a time that depends on its
// seed ρ. So they are timed below their API, where ρ can be held fixed.
// Where ρ must vary with the key, untimed calls first wash the sampler out of
// the branch predictor.
const settling = 2

func mlkemOperations(p *kem.Params) []Operation {
	name := p.String()
	newKey := func(seed []byte) *kem.DecapsulationKey { return must(kem.NewDecapsulationKey(p, seed)) }
	encapsulate := func(key *kem.DecapsulationKey, m []byte) []byte {
		return key.EncapsulationKey().EncapsulateInternal((*[32]byte)(scratch), (*[32]byte)(m))
	}
	withCiphertext := func(secret []byte) []byte {
		return slices.Concat(secret[32:], encapsulate(newKey(secret[32:]), secret))
	}
	settled := func(input []byte) *kem.DecapsulationKey {
		key := newKey(input[:64])
		for range settling {
			must(key.Decapsulate(input[64:]))
		}
		return key
	}
	s := new([kemring.MaxRank]kemring.NTT)
	return []Operation{
		withDIT(onBytes(name+"/keygen", 32, func(sigma []byte) { p.KeyGen(s, (*[32]byte)(public), (*[32]byte)(sigma)) })),
		withDIT(Operation{name + "/encapsulate", func() subject {
			key := newKey(arbitrary("key", 64))
			return subject{classes: patterns(32, unchanged), run: func(m []byte) { encapsulate(key, m) }}
		}}),
		withKey(name+"/decapsulate-keys", later(32+64, withCiphertext), settled, func(key *kem.DecapsulationKey, input []byte) {
			must(key.Decapsulate(input[64:]))
		}),
		// Whether a ciphertext is rejected stays secret.
		{name + "/decapsulate", func() subject {
			key := newKey(arbitrary("key", 64))
			valid := encapsulate(key, public)
			return subject{
				classes: []class{
					drawn("valid", 32, func(m []byte) []byte { return encapsulate(key, m) }),
					constant("fixed", valid),
					constant("first-wrong", flipped(valid, 0)),
					constant("last-wrong", flipped(valid, len(valid)-1)),
					drawn("all-wrong", len(valid), unchanged),
					constant("zero", make([]byte, len(valid))),
				},
				run: func(ciphertext []byte) { must(key.Decapsulate(ciphertext)) },
			}
		}},
	}
}

// ML-DSA also reveals which candidates for s₁ and s₂ it discards, each challenge,
// and which check refused an attempt. These operations lie between those points.
func mldsaOperations(p *dsa.Parameters) []Operation {
	name := p.String()
	// With another ρ a long key is refused, but only after all the arithmetic.
	otherRho := func(seed []byte) []byte { return slices.Concat(public[:32], dsa.LongKey(p, (*[32]byte)(seed))[32:]) }
	return []Operation{
		onDerived(name+"/keygen", 32, otherRho, func(long []byte) {
			_, pub, err := dsa.ParseLongKey(p, long)
			refuse(pub, err)
		}),
		// An attempt to sign, whose input is the mask's seed, μ and the key's seed. It
		// is answered under one challenge, and each input passes every check.
		withDIT(Operation{name + "/sign", func() subject {
			priv, a := new(dsa.PrivateKey), new(dsa.Attempt)
			setKey := func(secret []byte) { a.Init(priv, priv.Generate(p, (*[32]byte)(secret[128:]))) }
			attempt := func(secret []byte) bool {
				a.Commit((*[64]byte)(secret), 0, (*[64]byte)(secret[64:]))
				return a.Respond(public[:32])
			}
			accepted := func(secret []byte) []byte {
				for setKey(secret); !attempt(secret); {
					binary.LittleEndian.PutUint64(secret, binary.LittleEndian.Uint64(secret)+1)
				}
				return secret
			}
			run := func(secret []byte) { expect(attempt(secret)) }
			load := func(secret []byte) {
				setKey(secret)
				for range settling {
					run(secret)
				}
			}
			return subject{patterns(128+32, accepted), load, run}
		}}),
	}
}

func latticeOperations() []Operation {
	return slices.Concat(
		mlkemOperations(kem.MLKEM512), mlkemOperations(kem.MLKEM768), mlkemOperations(kem.MLKEM1024),
		mldsaOperations(dsa.MLDSA44), mldsaOperations(dsa.MLDSA65), mldsaOperations(dsa.MLDSA87))
}
