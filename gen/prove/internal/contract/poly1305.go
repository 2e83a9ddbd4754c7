package contract

var poly1305 = []Contract{
	{Functions: `internal/poly\.blocks(Scalar|SSE2|NEON)`, Counts: Counts{"len(m)": AtLeast(16, 16)}, Writes: "s"},
	{Functions: `internal/poly\.blocksAVX2`, Counts: Counts{"len(m)": AtLeast(64, 16)}, Writes: "s"},
	{Functions: `internal/poly\.blocksIFMA`, Counts: Counts{"len(m)": AtLeast(128, 16)}, Writes: "s"},
}
