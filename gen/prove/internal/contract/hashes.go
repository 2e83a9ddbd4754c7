package contract

// hashes has the contracts of the compression functions and of Keccak.
var hashes = []Contract{
	{Functions: `internal/hashes/md\.sha\w+`, Writes: "h"},
	{Functions: `internal/hashes/md\.iterate256Asm`, Counts: Counts{"n": AtLeast(1, 1)}, Writes: "total block"},
	{Functions: `internal/hashes/blake2\.blake2s\w+`, Counts: Counts{"len(p)": AtLeast(64, 64)}, Writes: "s"},
	{Functions: `internal/hashes/blake2\.blake2b\w+`, Counts: Counts{"len(p)": AtLeast(128, 128)}, Writes: "s"},
	{Functions: `internal/hashes/keccak\.absorb\w+`, Cases: sponges(), Writes: "s"},
	squeeze("2", "", nil), squeeze("3", "2*", nil),
	squeeze("4", "3*", OneOf(0, 4)), squeeze("8", "7*", OneOf(0)),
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
