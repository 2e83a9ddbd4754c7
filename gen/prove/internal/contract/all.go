package contract

import (
	"maps"
	"slices"
)

var (
	blocks  = AtLeast(0, 16)
	radix52 = Counts{"lanes": OneOf(40, 60, 80), "ways": OneOf(1, 2)}
	asLong  = Needs{"dst": "len(src)"}
)

// All has a contract for every assembly function.
var All = slices.Concat(aes, aesVector, ghash, poly1305, streams, hashes, others)

var others = []Contract{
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
