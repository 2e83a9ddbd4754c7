package main

import (
	"encoding/binary"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/runner"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

// specifiedCalls returns calls that meet the preconditions of k's claim, with any bytes that it
// does not specify marked. A kernel that is not named here must agree on all bytes, for all data.
func specifiedCalls(t *testing.T, k *machine.Kernel, n int) (calls []*runner.Call) {
	rng, is := rand.New(rand.NewPCG(22, 3)), func(functions string) bool { return contract.Matches(functions, k.String()) }
	var tables [][]byte
	if is(`internal/ghash\.(ghash|polyval)\w+|aesct\.(seal|open|sivTag|sivOpen)\w+`) {
		tables = tablesOfPowers(t, rng, k)
	}
	for _, c := range runner.Draw(rng, k, 8*n, 3000) {
		if len(calls) == n || c.Count("stride") < c.Count("blocks")*c.Count("rate") {
			continue
		}
		if calls = append(calls, c); rng.IntN(3) == 0 {
			c.InPlace(k)
		}
		if tables != nil {
			c.Array("table").Data = tables[rng.IntN(len(tables))]
		}
		switch {
		case is(`internal/poly\.\w+`):
			poly1305State(c.Array("s"))
		case is(`chacha20/chacha20poly1305\.\w+`) && c.Array("mac") != nil:
			poly1305State(c.Array("mac"))
		case is(`chacha20/openssh\.head\w+`):
			c.SizeAt, c.Array("out").Free = k.Params[1].Offset, freeBytes(16, 64)
		case is(`internal/ghash\.powers\w+`):
			c.Array("table").Free = tierOfPowers(k).unspecified(len(c.Array("table").Data), c.Count("blocks"))
		case is(`internal/ghash\.table\w+`):
			c.Array("table").Free = freeBytes(tierOfPowers(k).entries*tierOfPowers(k).step, len(c.Array("table").Data))
		case is(`aesct\.(seal|open|sivTag|sivOpen)\w+`):
			c.Change(k, "done", func(x uint64) uint64 { return x % (1 << 36) })
			if size := c.Count("len(src)"); size == 0 || size%tierOfPowers(k).stride != 0 { // no message goes on from this hash
				c.Array("s").Free = freeBytes(16, 32)
			}
		case is(`internal/lattice/.*`):
			latticeOperands(rng, k, c)
		case is(`field/internal/inverse\.\w+`):
			divstepsState(c.Array("s"), c.Count("live"), c.Count("n"))
		case is(`rsa/internal/bignum/radix52\.lookup\w+`):
			for _, name := range []string{"index0", "index1"} {
				c.Change(k, name, func(x uint64) uint64 { return x % uint64(len(c.Array("table").Data)/len(c.Array("z").Data)) })
			}
		case is(`rsa/internal/bignum/radix52\.\w+`):
			radix52Operands(c)
		}
	}
	return calls
}

func freeBytes(start, end int) []bool {
	return append(make([]bool, start), slices.Repeat([]bool{true}, end-start)...)
}

func changeWord(a *runner.Array, i int, f func(uint64) uint64) {
	binary.LittleEndian.PutUint64(a.Data[8*i:], f(binary.LittleEndian.Uint64(a.Data[8*i:])))
}

func maskWord(a *runner.Array, i int, mask uint64) {
	changeWord(a, i, func(x uint64) uint64 { return x & mask })
}

func poly1305State(s *runner.Array) {
	for i, mask := range []uint64{7, spec.Poly1305Clamp[0], spec.Poly1305Clamp[1]} {
		maskWord(s, 2+i, mask)
	}
	p := new(big.Int).Lsh(big.NewInt(1), 130)
	s.Modulus = p.Sub(p, big.NewInt(5)).FillBytes(make([]byte, 24))
}

var latticeTier = regexp.MustCompile(`(AVX\d+|NEON)$`)

// latticeOperands bounds the coefficients, and often puts them at their bounds.
func latticeOperands(rng *rand.Rand, k *machine.Kernel, c *runner.Call) {
	ring := spec.Rings[slices.IndexFunc(spec.Rings, func(r *spec.Ring) bool { return r.Package == k.Package })]
	name := latticeTier.ReplaceAllString(k.Name, "")
	claim, out := ring.Claims[name], c.Arrays[0]
	if name == "pack" {
		out.Free = freeBytes(32*c.Count("d"), len(out.Data))
	} else if k.Contract.Sampler {
		out.Unit = ring.Size
	}
	if claim.In == nil {
		return
	}
	limit, edges := uint64(claim.In(c.Count(claim.Param))), rng.IntN(3)
	draw := func(uint64) uint64 {
		if rng.IntN(2) < edges {
			return rng.Uint64N(2) * (limit - 1)
		}
		return rng.Uint64N(limit)
	}
	c.Change(k, "b", draw)
	for _, a := range c.Arrays {
		for coefficient := range slices.Chunk(a.Data, ring.Size) {
			copy(coefficient, binary.LittleEndian.AppendUint64(nil, draw(0)))
		}
	}
}

// divstepsState has f, g, d, e and p, in 9 limbs each, and then the matrix and z.
func divstepsState(s *runner.Array, live, n int) {
	signed := func(i, bits int) {
		changeWord(s, i, func(x uint64) uint64 { return uint64(int64(x) << (63 - bits) >> (63 - bits)) })
	}
	for number, limbs := range []int{live, live, n, n, n} {
		for i := range limbs {
			if signed(9*number+i, 60); i < limbs-1 {
				maskWord(s, 9*number+i, 1<<60-1)
			}
		}
	}
	for i, bits := range []int{60, 60, 60, 60, 62} {
		signed(45+i, bits)
	}
	changeWord(s, 0, func(f uint64) uint64 { return f | 1 })
}

// radix52Operands bounds the interleaved numbers, and makes the constants of each modulus.
func radix52Operands(c *runner.Call) {
	lanes, ways, base := c.Count("lanes"), c.Count("ways"), big.NewInt(1<<52)
	for name, spare := range map[string]int{"z": 14, "x": 14, "y": 14, "m": 16, "scaled": 16} {
		for i, a := 0, c.Array(name); a != nil && i < len(a.Data)/8; i++ {
			if maskWord(a, i, 1<<52-1); i >= lanes {
				maskWord(a, i, 0)
			} else if i >= lanes-ways {
				maskWord(a, i, 1<<(52-spare)-1)
			}
		}
	}
	for way := range ways {
		changeWord(c.Array("m"), way, func(x uint64) uint64 { return x | 1 })
		m := new(big.Int)
		for i := lanes - ways + way; i >= 0; i -= ways {
			m.Add(m.Mul(m, base), new(big.Int).SetUint64(binary.LittleEndian.Uint64(c.Array("m").Data[8*i:])))
		}
		k := new(big.Int).ModInverse(new(big.Int).Neg(m), base)
		changeWord(c.Array("inverse"), way, func(uint64) uint64 { return k.Uint64() })
		m.Add(m.Mul(m, k), big.NewInt(1))
		for i := way; i < lanes; i += ways {
			changeWord(c.Array("scaled"), i, func(uint64) uint64 { return k.Mod(m.Rsh(m, 52), base).Uint64() })
		}
	}
}

// A powersTier is the kernels that share a layout of ghash.Powers.
type powersTier struct {
	powers          string
	entries, stride int
	step            int   // how far below entry n entry n + 1 is, or the bytes that a table kernel writes for each
	words           []int // the offsets of those of entry 0
}

func tierOfPowers(k *machine.Kernel) powersTier {
	switch {
	case strings.HasSuffix(k.Name, "NEON"):
		return powersTier{powers: "tableNEON", entries: 4, step: 192}
	case strings.HasSuffix(k.Name, "SSSE3") && k.Arch.Name == "386":
		return powersTier{powers: "tableSSSE3", entries: 2, step: 512}
	case strings.HasSuffix(k.Name, "SSSE3"):
		return powersTier{powers: "tableSSSE3", entries: 3, step: 512}
	case k.Arch.Name == "386":
		return powersTier{"powersSSE", 8, 128, 16, []int{576, 584, 320}}
	case k.Arch.Name == "arm64":
		return powersTier{"powersPMULL", 17, 128, 8, []int{144, 288, 432}}
	case strings.HasSuffix(k.Name, "SSE"):
		return powersTier{"powersSSE", 16, 128, 16, []int{576, 584, 320}}
	case strings.HasSuffix(k.Name, "AVX2"):
		return powersTier{"powersAVX2", 32, 256, 16, []int{576, 584}}
	}
	return powersTier{"powersAVX512", 36, 512, 16, []int{576, 584}}
}

func (tier powersTier) unspecified(size, blocks int) []bool {
	free := freeBytes(0, size)
	for n := 1; n <= min(blocks, tier.entries); n++ {
		for _, offset := range tier.words {
			clear(free[offset-n*tier.step:][:8])
		}
	}
	return free
}

// tablesOfPowers returns whole tables for k, which the model gets from its tier's kernel.
func tablesOfPowers(t *testing.T, rng *rand.Rand, k *machine.Kernel) (tables [][]byte) {
	kernels, _ := checkoutKernels()
	name := "internal/ghash." + tierOfPowers(k).powers + "/" + k.Arch.Name
	powers := *kernels[slices.IndexFunc(kernels, func(k *machine.Kernel) bool { return k.String() == name })]
	if powers.Contract.Counts != nil {
		powers.Contract.Counts = contract.Counts{"blocks": contract.OneOf(1000)}
	}
	for _, c := range runner.Draw(rng, &powers, 8, 0) {
		if err := c.Predict(&powers, runner.Constants, nil); err != nil {
			t.Fatal(err)
		}
		tables = append(tables, c.Array("table").Want)
	}
	return tables
}
