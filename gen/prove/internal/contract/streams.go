package contract

// streams has the contracts of ChaCha, Salsa20 and what is built on them.
var streams = []Contract{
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
}

var streamRounds = OneOf(8, 12, 20)
