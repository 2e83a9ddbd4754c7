package contract

// ghash has the contracts of GHASH and POLYVAL.
var ghash = []Contract{
	{Functions: `internal/ghash\.powers\w+`, Counts: Counts{"blocks": AtLeast(0, 1)}, Writes: "table"},
	{Functions: `internal/ghash\.table\w+`, Writes: "table"},
	{Functions: `internal/ghash\.(ghash|polyval)(SSSE3|NEON|SSE/386)`, Counts: Counts{"len(data)": AtLeast(0, 16)}, Writes: "y"},
	{Functions: `internal/ghash\.(ghash|polyval)\w+`, Writes: "y"},
}
