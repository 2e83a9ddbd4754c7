package traces

import (
	"bytes"
	"crypto"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kem"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kemring"
	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
)

type decapsulationKey interface {
	crypto.Decapsulator
	Bytes() []byte
	Equal(crypto.PrivateKey) bool
	Wipe()
}

func traceMLKEM[Key decapsulationKey](t *testing.T, p *kem.Params, generate func() (Key, error), parse func([]byte) (Key, error)) {
	name, kernels := p.String(), uses{backend.MLKEM, backend.SHAKEBatch}
	// The matrix is public, and its seed steers the sampler. That seed comes from d,
	// so "keys" varies only z, and "KeyGen" varies what else comes from d.
	d := patterns(32, 1)[2]
	trace(t,
		operation{name: name + ".keys", uses: kernels, size: 32, prepare: func(z []byte) func() {
			seed := slices.Concat(d, z)
			other := must(parse(forge(seed, 32, z)))
			return func() {
				readingFrom(bytes.NewReader(seed), func() {
					key := must(generate())
					keep(must(parse(key.Bytes())).Equal(other))
					keep(kem.LongKey(p, seed))
					key.Wipe()
				})
			}
		}},
		operation{name: name + ".KeyGen", uses: kernels, size: 32, prepare: func(sigma []byte) func() {
			s := new([kemring.MaxRank]kemring.NTT)
			return func() { ct.WithDIT(func() { keep(p.KeyGen(s, (*[32]byte)(d), (*[32]byte)(sigma))) }) }
		}},
		operation{name: name + ".Encapsulate", uses: kernels, size: 96, prepare: func(secret []byte) func() {
			key := must(parse(secret[:64]))
			return func() { readingFrom(bytes.NewReader(secret[64:]), func() { key.Encapsulator().Encapsulate() }) }
		}},
		// A secret is a seed and a ciphertext: valid, wrong at either end, or all wrong.
		operation{name: name + ".Decapsulate", uses: kernels, sample: p == kem.MLKEM768,
			secrets: func() (secrets [][]byte) {
				for i, seed := range patterns(64, 0) {
					ek := must(kem.NewDecapsulationKey(p, seed)).EncapsulationKey()
					valid := slices.Concat(seed, ek.EncapsulateInternal(new([32]byte), (*[32]byte)(seed)))
					rejected := bytes.Clone(valid)
					switch c := rejected[64:]; i {
					case 0:
						c[0] ^= 1
					case 1:
						c[len(c)-1] ^= 0x10
					default:
						clear(c)
					}
					secrets = append(secrets, valid, rejected)
				}
				return secrets
			},
			prepare: func(secret []byte) func() {
				key := must(parse(secret[:64]))
				return func() { must(key.Decapsulate(secret[64:])) }
			}})
}

func TestMLKEM(t *testing.T) {
	traceMLKEM(t, kem.MLKEM512, mlkem.GenerateKey512, mlkem.NewDecapsulationKey512)
	traceMLKEM(t, kem.MLKEM768, mlkem.GenerateKey768, mlkem.NewDecapsulationKey768)
	traceMLKEM(t, kem.MLKEM1024, mlkem.GenerateKey1024, mlkem.NewDecapsulationKey1024)
}
