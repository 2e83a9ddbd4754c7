package traces

import (
	"bytes"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsa"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

// ML-DSA reveals ρ, which candidates for s₁ and s₂ it discards, and each challenge hash.
// All follow from its secrets, so the traces hold them fixed and vary what lies between.
func traceMLDSA(t *testing.T, params mldsa.Parameters, p *dsa.Parameters) {
	name, kernels := p.String(), uses{backend.MLDSA, backend.SHAKEBatch}
	fixed := patterns(64, 1)[2]

	// begin takes a key's seed, ρ″ and μ, and returns the halves of an attempt.
	const size = 32 + 64 + 64
	begin := func(secret []byte) (commit func(), respond func() bool) {
		priv, a := new(dsa.PrivateKey), new(dsa.Attempt)
		a.Init(priv, priv.Generate(p, (*[32]byte)(secret)))
		return func() { keep(a.Commit((*[64]byte)(secret[32:]), 0, (*[64]byte)(secret[96:]))) },
			func() bool { return a.Respond(fixed[:32]) }
	}
	trace(t,
		// Only the key that is compared varies, so one code path will do. The rest is here
		// for the test of DIT.
		operation{name: name + ".keys", size: 32, prepare: func(secret []byte) func() {
			other := must(mldsa.NewPrivateKey(params, secret))
			return func() {
				readingFrom(bytes.NewReader(fixed), func() {
					key := must(mldsa.GenerateKey(params))
					keep(must(mldsa.NewPrivateKey(params, key.Bytes())).Equal(other))
					keep(dsa.LongKey(p, (*[32]byte)(fixed)))
					must(key.Sign(nil, fixed, &mldsa.Options{Context: "context"}))
					must(key.SignDeterministic(fixed, mldsa.MLDSAMu))
					key.Wipe()
				})
			}
		}},
		// With another ρ a long key is refused, but only after all of key generation
		// that follows the sampling.
		operation{name: name + ".KeyGen", uses: kernels,
			secrets: derived(32, func(seed []byte) []byte { return slices.Concat(fixed[:32], dsa.LongKey(p, (*[32]byte)(seed))[32:]) }),
			prepare: func(long []byte) func() {
				return func() {
					_, pub, err := dsa.ParseLongKey(p, long)
					refuse(pub, err)
				}
			}},
		operation{name: name + ".Commit", uses: kernels, size: size, prepare: func(secret []byte) func() {
			commit, _ := begin(secret)
			return func() { ct.WithDIT(commit) }
		}},
		// Each secret passes every check, under the one challenge.
		operation{name: name + ".Respond", uses: kernels, sample: p == dsa.MLDSA65,
			secrets: derived(size, func(secret []byte) []byte {
				for ; ; secret[32]++ {
					commit, respond := begin(secret)
					if commit(); respond() {
						return secret
					}
				}
			}),
			prepare: func(secret []byte) func() {
				commit, respond := begin(secret)
				commit()
				return func() { ct.WithDIT(func() { keep(respond()) }) }
			}})
}

func TestMLDSA(t *testing.T) {
	traceMLDSA(t, mldsa.MLDSA44(), dsa.MLDSA44)
	traceMLDSA(t, mldsa.MLDSA65(), dsa.MLDSA65)
	traceMLDSA(t, mldsa.MLDSA87(), dsa.MLDSA87)
}
