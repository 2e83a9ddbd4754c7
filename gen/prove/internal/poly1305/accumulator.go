// Package poly1305 proves Poly1305's kernels, alone and stitched with ChaCha20.
//
// At each label, the registers that hold the accumulator are proved to be within bounds, and
// congruent to what the specification makes of the message up to some position. They are then
// replaced by names, of which only that is known. So each proof is about the few blocks since
// the label before, and the proofs that differ only in the position are made once.
//
// Which registers those are is a hint: a wrong one can only make a proof fail.
package poly1305

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A form is a way to hold an accumulator: one number in each lane, and one limb of each in a
// register. The sum of the numbers, each times its power of r, is the accumulator times r^lag.
type form int

const (
	given form = iota // as a kernel accepts it
	words             // as a kernel leaves it
	avx2
	ifma
	neon
	pairsSSE2
	pairsNEON
)

var forms = [...]struct {
	width, radix int      // in bits
	most         []uint64 // for each limb
	powers       []int    // for each lane
	lag          int
	vector       int // the first register
}{
	given: {64, 64, []uint64{1<<64 - 1, 1<<64 - 1, 7}, []int{0}, 0, 0},
	words: {64, 64, []uint64{1<<64 - 1, 1<<64 - 1, 4}, []int{0}, 0, 0},
	avx2:  {64, 26, slices.Repeat([]uint64{1 << 28}, 5), []int{4, 2, 3, 1}, 0, 0},
	ifma:  {64, 44, slices.Repeat([]uint64{1 << 45}, 3), []int{8, 4, 7, 3, 6, 2, 5, 1}, 0, 0},
	neon:  {32, 26, slices.Repeat([]uint64{1 << 27}, 5), []int{1, 0}, 1, 5},

	pairsSSE2: {64, 26, slices.Repeat([]uint64{1 << 28}, 5), []int{2, 1}, 0, 0},
	pairsNEON: {32, 26, slices.Repeat([]uint64{1 << 28}, 5), []int{2, 1}, 0, 5},
}

// A name is named(part, form, position): the accumulator after the earlier parts of the message
// and that many bytes of this one, with zeros to fill each part's last block. Its limbs are
// limb(name, i), register by register. Many limbs are congruent to one number, so a path must never use
// a name twice: part, position and form only ever rise, in that order of precedence.
var (
	named = &term.Func{Name: "accumulator", Width: 64}
	limb  = &term.Func{Name: "limb", Width: 64}
)

// An accumulator follows one run.
type accumulator struct {
	*machine.Machine
	steps     *steps
	registers [3]string                      // of the forms given and words
	parts     []*term.Func                   // the message, as arrays
	isKey     func(t *term.Term, i int) bool // whether t is word i of the key, before clamping
	name      machine.Place                  // the present one, or 0 before the first
}

func (a *accumulator) newName(part int, f form, position *term.Term) *term.Term {
	return a.Call(named, a.Number(int64(part)), a.Number(int64(f)), position)
}

// present takes the present name apart.
func (a *accumulator) present() (part int, f form, position *term.Term) {
	name := a.Get(a.name)
	if name.Func != named || name.A.Op != term.Const || name.B.Op != term.Const {
		a.Refuse("not understood: how much of the message is in the accumulator")
	}
	return int(name.A.K), form(name.B.K), name.C
}

// places returns those of a form, register by register.
func (a *accumulator) places(f form) (all []machine.Place) {
	for i := range forms[f].most {
		if f <= words {
			all = append(all, a.RegisterPlace(a.registers[i]))
			continue
		}
		for word := range machine.Place(len(forms[f].powers) * forms[f].width / 64) {
			all = append(all, a.VectorPlace(forms[f].vector+i)+word)
		}
	}
	return all
}

// limbs returns what the registers of a form hold.
func (a *accumulator) limbs(f form) (all []*term.Term) {
	for _, p := range a.places(f) {
		for low := 0; low < 64; low += forms[f].width {
			all = append(all, a.Slice(a.Get(p), low, forms[f].width))
		}
	}
	return all
}

// limbsOf returns the limbs that a name stands for.
func (a *accumulator) limbsOf(name *term.Term, f form) []*term.Term {
	all := make([]*term.Term, len(forms[f].most)*len(forms[f].powers))
	data := a.Load(limb, a.Number(0), 1) // only marks them as data
	for i := range all {
		all[i] = a.Slice(a.Call(limb, name, a.Number(int64(i)), data), 0, forms[f].width)
	}
	return all
}

// rename puts a name in the registers, which must be what it stands for.
func (a *accumulator) rename(part int, f form, position *term.Term) {
	name := a.newName(part, f, position)
	limbs, n := a.limbsOf(name, f), 64/forms[f].width
	for i, p := range a.places(f) {
		a.Replace(p, a.Concatenate(limbs[i*n:][:n]))
	}
	a.Replace(a.name, name)
}

// cut proves that the registers hold the accumulator in a form, and names it.
func (a *accumulator) cut(to form) {
	part, from, _ := a.present()
	got := a.limbs(to)
	if (from == to || from == given && to == words) && slices.Equal(got, a.limbsOf(a.Get(a.name), from)) {
		return
	}
	end, absorbed := a.follow(got, to)
	if absorbed == 0 && to <= from {
		a.Blame(got[0], "not understood: the accumulator changes, and absorbs nothing")
	}
	a.rename(part, to, end)
}

// follow proves that some limbs are the accumulator, in a form, after more bytes of the present part.
func (a *accumulator) follow(limbs []*term.Term, to form) (end *term.Term, absorbed int) {
	part, from, position := a.present()
	name, s := a.Get(a.name), a.steps
	shapes := s.translate(limbs, func(t *term.Term) *term.Term {
		switch {
		case t.Func == limb && t.A == name && t.B.Op == term.Const:
			return s.Call(limb, s.Const(64, t.B.K))
		case t.Op == term.Load && t.Func == a.parts[part]:
			if offset := a.Apply(term.Sub, t.A, position); offset.Op == term.Const && offset.K < maxStep {
				absorbed = max(absorbed, int(offset.K)+t.Width/8)
				return s.Load(message, s.Const(64, offset.K), t.Width/8)
			}
			a.Refuse("value: bytes of %s are hashed out of turn", t.Func.Name)
		case t.Op == term.And && t.Width == 64:
			for i, clamp := range spec.Poly1305Clamp {
				if t.B.Is(clamp) && a.isKey(t.A, i) {
					return s.Call(clamped, s.Const(64, uint64(i)))
				}
			}
		}
		if isLeaf(t) {
			a.Refuse("value: the accumulator depends on more than its last value, the clamped key and %s", a.parts[part].Name)
		}
		return nil
	})
	if absorbed > 0 && !a.Slice(position, 0, 4).Is(0) {
		a.Refuse("value: more of %s is hashed after a short block", a.parts[part].Name)
	}
	if err := s.prove(from, to, absorbed, shapes); err != nil {
		refuse(a.Machine, err)
	}
	return a.Plus(position, int64(absorbed)), absorbed
}

// requireAll refuses unless a position is the end of an array.
func (a *accumulator) requireAll(position *term.Term, array string) {
	if !a.Decide(a.IsZero(a.Apply(term.Sub, position, a.Count("len("+array+")")))) {
		at, _ := a.Bounds(position)
		a.Refuse("value: the hashing of %s stops at byte %d", array, at)
	}
}

// resume makes an array a State of internal/poly: any accumulator, and then any clamped r.
// It returns a check that the State has absorbed the rest of the part, and has not changed otherwise.
func (a *accumulator) resume(state *machine.Array, part int, array string) (check func()) {
	size, _ := a.Bounds(state.Size())
	name, old := a.newName(part, given, a.Number(0)), a.Lanes(state.Original(a.Number(0), int(size)), 8)
	initial := append(a.limbsOf(name, given), old[3:]...)
	for i, clamp := range spec.Poly1305Clamp {
		initial[3+i] = a.Apply(term.And, old[3+i], a.Const(64, clamp))
	}
	state.Initial = append(machine.Join(initial...), state.Original(a.Number(size&^7), int(size&7))...)
	a.name, a.isKey = a.Ghost(name), func(t *term.Term, i int) bool { return t == old[3+i] }
	return func() {
		if now, _, _ := a.present(); now != part {
			a.Refuse("value: more than %s is hashed", array)
		}
		end, _ := a.follow(a.Lanes(state.Contents(0, 24), 8), words)
		a.requireAll(end, array)
		if !slices.Equal(a.Lanes(state.Contents(24, int(size)-24), 1), a.Lanes(state.Initial[24:], 1)) {
			a.Refuse("value: more of %s changes than the accumulator", state.Name)
		}
	}
}

// labels returns the label of each instruction that is jumped to. Unlike the machine's hooks for
// labels, the hook Before sees those in subroutines, and in the trial passes of loops.
func labels(k *machine.Kernel) map[*asmparse.Instr]string {
	all := map[*asmparse.Instr]string{}
	add := func(f *asmparse.Func) {
		for _, in := range f.Instrs {
			for _, operand := range in.Args {
				if target, ok := operand.(asmparse.Target); ok && target.Index < len(f.Instrs) {
					all[f.Instrs[target.Index]] = target.String()
				}
			}
		}
	}
	add(k.Text)
	for _, f := range k.Subroutines {
		add(f)
	}
	return all
}
