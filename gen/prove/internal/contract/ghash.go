package contract

// ghash has the contracts of GHASH and POLYVAL.
var ghash = []Contract{
	{Functions: `internal/ghash\.powers\w+`, Counts: Counts{"blocks": AtLeast(0, 1)}, Writes: "table"},
	{Functions: `internal/ghash\.(ghash|polyval)\w+`, Writes: "y"},
}
