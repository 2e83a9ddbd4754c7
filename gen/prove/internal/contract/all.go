package contract

import "maps"

var (
	aesRounds    = From(10, 14, 2)
	streamRounds = OneOf(8, 12, 20)
	blocks       = AtLeast(0, 16)
	radix52      = Counts{"lanes": OneOf(40, 60, 80), "ways": OneOf(1, 2)}
	asLong       = Needs{"dst": "len(src)"}
)

// All has a contract for every assembly function.
var All = []Contract{
	// AES.
	{Functions: `aesct\.expand\w+`, Counts: Counts{"len(key)": OneOf(16, 24, 32)}, Writes: "keys"},
	{Functions: `aesct\.invert\w+`, Counts: Counts{"rounds": aesRounds}, Writes: "inverse"},
	{Functions: `aesct\.(en|de)crypt\w+`, Counts: Counts{"rounds": aesRounds, "len(src)": blocks}, Needs: asLong, Writes: "dst", Same: "dst=src"},
	{Functions: `aesct\.cbc\w+`, Counts: Counts{"rounds": OneOf(10, 12, 14), "len(src)": blocks}, Needs: asLong, Writes: "iv dst", Same: "dst=src"},
	{Functions: `aesct\.ctr\w+`, Counts: Counts{"rounds": aesRounds, "len(src)": blocks}, Needs: asLong, Writes: "dst", Same: "dst=src"},
	{Functions: `aesct\.(seal|open|sivOpen)\w+`, Counts: Counts{"rounds": aesRounds}, Needs: asLong, Writes: "s dst", Same: "dst=src"},
	{Functions: `aesct\.sivTag\w+`, Counts: Counts{"rounds": aesRounds}, Needs: Needs{"dst": "0"}, Writes: "s"},
	{Functions: `aesct\.sivCrypt\w+`, Counts: Counts{"rounds": aesRounds}, Needs: asLong, Writes: "dst", Same: "dst=src"},
	{Functions: `aesct\.sivDerive\w+`, Counts: Counts{"rounds": OneOf(10, 14)}, Writes: "s derived"},

	// GHASH and POLYVAL.
	{Functions: `internal/ghash\.powers\w+`, Counts: Counts{"blocks": AtLeast(0, 1)}, Writes: "table"},
	{Functions: `internal/ghash\.(ghash|polyval)\w+`, Writes: "y"},

	// ChaCha, Salsa and Poly1305.
	{Functions: `(chacha20/internal/chacha|estream/salsa20)\.xor\w+`, Counts: Counts{"rounds": streamRounds}, Needs: asLong, Writes: "dst", Same: "dst=src"},
	{Functions: `chacha20/internal/chacha\.blockScalar`, Counts: Counts{"rounds": streamRounds}, Writes: "out"},
	{Functions: `chacha20/openssh\.head\w+`, Counts: Counts{"size": AtLeast(0, 1)}, Writes: "out"},
	{
		Functions: `chacha20/chacha20poly1305\.stitched\w+`,
		Counts:    Counts{"open": OneOf(0, 1)}, Needs: asLong, Writes: "mac tag dst", Same: "dst=src",
		Cases: []Case{
			{Counts: Counts{"counter": OneOf(0)}, Nil: "mac"},
			{Counts: Counts{"counter": From(1, 1<<32-1, 1), "len(src)": AtLeast(1, 1)}, Nil: "tag"},
		},
	},
	{Functions: `internal/poly\.blocks(Scalar|NEON)`, Counts: Counts{"len(m)": AtLeast(16, 16)}, Writes: "s"},
	{Functions: `internal/poly\.blocksAVX2`, Counts: Counts{"len(m)": AtLeast(64, 16)}, Writes: "s"},
	{Functions: `internal/poly\.blocksIFMA`, Counts: Counts{"len(m)": AtLeast(128, 16)}, Writes: "s"},

	// Hashes.
	{Functions: `internal/hashes/md\.sha\w+`, Writes: "h"},
	{Functions: `internal/hashes/md\.iterate256Asm`, Counts: Counts{"n": AtLeast(1, 1)}, Writes: "total block"},
	{Functions: `internal/hashes/blake2\.blake2s\w+`, Counts: Counts{"len(p)": AtLeast(64, 64)}, Writes: "s"},
	{Functions: `internal/hashes/blake2\.blake2b\w+`, Counts: Counts{"len(p)": AtLeast(128, 128)}, Writes: "s"},
	{Functions: `internal/hashes/keccak\.absorb\w+`, Cases: sponges(), Writes: "s"},
	squeeze("2", "", nil), squeeze("3", "2*", nil),
	squeeze("4", "3*", OneOf(0, 4)), squeeze("8", "7*", OneOf(0)),

	// Table scans.
	{Functions: `internal/scan\.selectEdwardsAVX512`, Counts: Counts{"len(rows)": From(0, 8*384, 384)}, Writes: "out"},
	{Functions: `internal/scan\.selectAVX512`, Writes: "out", Cases: scans(8)},
	{Functions: `internal/scan\.select\w+`, Writes: "out", Cases: scans(4)},
	{Functions: `(estream/hc)\.pick\w+`},
	{Functions: `internal/blowfish\.pick\w+`, Writes: "out"},
	{Functions: `estream/hc\.h\w+`, Counts: Counts{"n": From(1, 128, 1)}, Writes: "words", Cases: []Case{
		{Counts: Counts{"len(table)": OneOf(512), "shift": OneOf(16)}},
		{Counts: Counts{"len(table)": OneOf(1024), "shift": OneOf(8)}},
	}},

	// Fields and curves.
	{Functions: `field/internal/inverse\.advanceKernel`, Writes: "s", Cases: liveLimbs()},
	{Functions: `field/internal/inverse\.settleKernel`, Counts: Counts{"n": Each(2, maxLimbs)}, Writes: "s"},
	{Functions: `field/\w+\.squareKernel`, Writes: "out", Same: "out=a"},
	{Functions: `field/\w+\.\w+Kernel`, Writes: "out", Same: "out=a out=b"},
	{Functions: `curves/internal/curve25519\.(ladderStep|wideStep)\w+`, Writes: "s"},
	{Functions: `curves/internal/curve25519\.squareKernel`, Writes: "a"},
	{Functions: `curves/internal/curve25519\.multiplyKernel`, Writes: "a", Same: "a=b"},
	{Functions: `curves/internal/curve25519\.(cache(Across|Parallel)|addCachedKernel|addAffine\w+)`, Writes: "out", Same: "out=p"},
	{Functions: `curves/internal/\w+\.prepareAcross`, Writes: "q"},
	{Functions: `curves/internal/\w+\.addSameZKernel`, Writes: "out q", Same: "out=p q=p"},
	{Functions: `curves/internal/\w+\.(cache|negateIf)Kernel`, Writes: "out"},
	{Functions: `curves/internal/\w+\.(double\w+|copyIfKernel|extendAcross|addAcross)`, Writes: "out", Same: "out=p"},
	{Functions: `curves/internal/\w+\.\w+`, Writes: "out", Same: "out=p out=q"},

	// RSA.
	{Functions: `rsa/internal/bignum\.montSquare\w+`, Writes: "z t", Same: "z=x z=m"},
	{Functions: `rsa/internal/bignum\.mont\w+`, Writes: "z t", Same: "z=x z=y z=m"},
	{Functions: `rsa/internal/bignum\.addMulKernel`, Needs: Needs{"x": "len(z)"}, Writes: "z"},
	{Functions: `rsa/internal/bignum/radix52\.mulIFMA`, Counts: radix52, Writes: "z", Same: "z=x z=y"},
	{Functions: `rsa/internal/bignum/radix52\.squareIFMA`, Counts: with(radix52, "times", AtLeast(1, 1)), Writes: "z"},
	{Functions: `rsa/internal/bignum/radix52\.lookupIFMA`, Counts: Counts{"lanes": radix52["lanes"]}, Writes: "z"},

	// Lattices.
	{Functions: `internal/lattice/kemring\.dot\w+`, Counts: Counts{"len(a)": Each(1, 4)}, Needs: Needs{"b": "len(a)"}, Writes: "out", Same: "out=a out=b"},
	{Functions: `internal/lattice/dsaring\.dot\w+`, Counts: Counts{"len(a)": Each(1, 8)}, Needs: Needs{"b": "len(a)"}, Writes: "out", Same: "out=a out=b"},
	{Functions: `internal/lattice/kemring\.(un)?pack\w+`, Counts: Counts{"d": Each(1, 12)}, Writes: "out"},
	{Functions: `internal/lattice/dsaring\.(un)?pack\w+`, Counts: Counts{"d": OneOf(2, 4, 6, 8, 10, 12, 14, 16, 18, 20)}, Writes: "out"},
	{Functions: `internal/lattice/kemring\.(de)?compress\w+`, Counts: Counts{"d": Each(1, 11)}, Writes: "out", Same: "out=in"},
	{Functions: `internal/lattice/kemring\.binomial\w+`, Counts: Counts{"eta": OneOf(2, 3)}, Writes: "out", Same: "out=in"},
	{Functions: `internal/lattice/dsaring\.decompose\w+`, Counts: Counts{"rounding": OneOf(0, 1)}, Writes: "high low", Same: "high=in low=in"},
	{Functions: `internal/lattice/dsaring\.power2Round\w+`, Writes: "high low", Same: "high=in low=in"},
	{Functions: `internal/lattice/dsaring\.norm\w+`},
	{Functions: `internal/lattice/\w+\.(uniform|keep)\w+`, Writes: "out", Sampler: true},
	{Functions: `internal/lattice/\w+\.(add|subtract)\w+`, Writes: "out", Same: "out=a out=b"},
	{Functions: `internal/lattice/\w+\.\w+`, Writes: "out", Same: "out=in"},

	// Feature detection and processor settings.
	{Functions: `internal/cpu\.(cpuid|readDIT)`},
	{Functions: `internal/cpu\.(rounds|products)\d+`, Writes: "out"},
	{Functions: `internal/testutil/mxcsr\.read`, Writes: "value"},
	{Functions: `internal/testutil/mxcsr\.write`},
}

func with(counts Counts, name string, values Values) Counts {
	counts = maps.Clone(counts)
	counts[name] = values
	return counts
}

// sponges has a case for each rate, with at least one block. A rate of 0 has no message.
func sponges() []Case {
	cases := []Case{{Counts: Counts{"rate": OneOf(0), "len(p)": OneOf(0)}}}
	for _, rate := range []int64{72, 104, 136, 144, 168} {
		cases = append(cases, Case{Counts: Counts{"rate": OneOf(rate), "len(p)": AtLeast(rate, 1)}})
	}
	return cases
}

// squeeze is for a kernel with several streams, whose outputs are stride bytes apart.
// Those that have a first may start from an origin.
func squeeze(streams, others string, first Values) Contract {
	c := Contract{
		Functions: `internal/hashes/keccak\.squeeze` + streams + `\w+`,
		Counts:    Counts{"rate": OneOf(136, 168), "blocks": From(1, 1<<32, 1), "stride": From(0, 1<<40, 1)},
		Needs:     Needs{"out": others + "stride + blocks*rate"},
		Writes:    "states out",
	}
	if first != nil {
		c.Counts["first"], c.Cases = first, []Case{{}, {Nil: "from"}}
	}
	return c
}

// scans has a case for each size of entry that scan.Select gives to a kernel. The table has at least one.
func scans(least int64) (cases []Case) {
	for size := least; size <= 128; size++ {
		if size <= 32 || size%8 == 0 {
			cases = append(cases, Case{Counts: Counts{"len(out)": OneOf(size), "len(table)": AtLeast(size, 1)}})
		}
	}
	return cases
}

const maxLimbs = 9

func liveLimbs() (cases []Case) {
	for n := int64(2); n <= maxLimbs; n++ {
		cases = append(cases, Case{Counts: Counts{"n": OneOf(n), "live": Each(2, n)}})
	}
	return cases
}
