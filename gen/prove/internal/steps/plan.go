package steps

import (
	"cmp"
	"slices"
)

// A plan is a guess at what passes out of one step. Nothing rests on
// it: under a wrong plan, the proof fails.
type plan struct {
	elements  [][]Place // results in memory, low limb first
	loose     []Place   // other words that are needed later, in the order written
	registers []Place   // those of loose that are registers
}

// plans finds which of the words that each step writes are needed later.
func (k *Kernel) plans() []plan {
	plans, live := make([]plan, len(k.Steps)), map[Place]bool{}
	for _, step := range k.Steps {
		for _, p := range step.Writes {
			live[p] = p.Area == Parameter
		}
	}
	for i, step := range slices.Backward(k.Steps) {
		plans[i] = step.plan(live, len(k.Layout.Limb))
		for _, p := range slices.Concat(step.Writes, step.Forgets) {
			live[p] = false
		}
		for _, p := range step.Reads {
			live[p] = true
		}
	}
	return plans
}

// plan takes every n adjacent live numbers in memory for an element.
func (step Step) plan(live map[Place]bool, n int) (pl plan) {
	var memory []Place
	for _, p := range step.Writes {
		switch {
		case !live[p]:
			continue
		case p.Area == Register:
			pl.registers = append(pl.registers, p)
		default:
			memory = append(memory, p)
		}
		pl.loose = append(pl.loose, p)
	}
	slices.SortFunc(memory, func(p, q Place) int {
		return cmp.Or(cmp.Compare(p.Area, q.Area), cmp.Compare(p.Name, q.Name), cmp.Compare(p.Offset, q.Offset))
	})
	for len(memory) >= n {
		if run := memory[:n]; run[n-1] == run[0].Word(n-1) {
			pl.elements, memory = append(pl.elements, run), memory[n:]
			pl.loose = slices.DeleteFunc(pl.loose, func(p Place) bool { return slices.Contains(run, p) })
		} else {
			memory = memory[1:]
		}
	}
	return pl
}
