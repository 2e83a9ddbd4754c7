package linear

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A random system is refuted only if no point of a box satisfies it.
func TestRefutesOnlyWhatHasNoSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	x, y := Unknown("x"), Unknown("y")
	refuted, impossible := 0, 0
	for range 300 {
		var rows [][2][3]int64 // either of two inequalities
		facts := []Fact{Between(Int(-4), x, Int(4)), Between(Int(-4), y, Int(4))}
		for range 5 {
			var row [2][3]int64
			var fact Fact
			for i := range row {
				row[i] = [3]int64{random.Int64N(9) - 4, random.Int64N(9) - 4, random.Int64N(15) - 12}
				fact = Or(fact, AtMost(Int(-row[i][2]), x.Mul(Int(row[i][0])).Add(y.Mul(Int(row[i][1])))))
			}
			rows, facts = append(rows, row), append(facts, fact)
		}
		solved := false
		for point := range int64(81) {
			fails := func(r [3]int64) bool { return r[0]*(point/9-4)+r[1]*(point%9-4)+r[2] < 0 }
			solved = solved || !slices.ContainsFunc(rows, func(r [2][3]int64) bool { return fails(r[0]) && fails(r[1]) })
		}
		if !solved {
			impossible++
		}
		if Refutes(facts[1:], facts[0]) {
			if refuted++; solved {
				t.Fatalf("%v has a solution, but is refuted", rows)
			}
		}
	}
	if impossible < 30 || refuted < impossible*3/4 {
		t.Errorf("%d of %d impossible systems are refuted", refuted, impossible)
	}
}
