package main

import (
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/exact"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/flow"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"golang.org/x/tools/go/ssa"
)

// columnFiles are RSA's kernel in Go. It is proved with words of 64 bits.
var columnFiles = []string{"columns.go", "unrolled.go"}

var portable64 = flow.Target{Arch: "amd64", Tag: "purego"}

// columnGoals returns a goal for each of columnClaims, and a failure if they leave
// out a function of columnFiles.
func columnGoals(root string) (all, failures []goal) {
	return columnGoalsOf(flow.Source{Root: root, Module: modulePath, Target: portable64})
}

func columnGoalsOf(s flow.Source) (all, failures []goal) {
	p, err := flow.Load(s, bignumRoot)
	if err != nil {
		return nil, []goal{failed(bignumRoot, err)}
	}
	fns, reached := p.Functions(bignumRoot), map[*ssa.Function]bool{}
	for _, c := range spec.ColumnClaims() {
		all = append(all, goal{fmt.Sprint(bignumRoot, ".", c), func() error { return proveColumns(c, p) }})
		reach(fns[c.Function], reached)
	}
	for _, name := range slices.Sorted(maps.Keys(fns)) {
		if fn := fns[name]; !reached[fn] && slices.Contains(columnFiles, filepath.Base(flow.File(fn))) {
			failures = append(failures, failed(bignumRoot+"."+name, fmt.Errorf("no claim: no proved function calls this one")))
		}
	}
	return all, failures
}

// reach adds fn and all that it calls.
func reach(fn *ssa.Function, reached map[*ssa.Function]bool) {
	if fn == nil || reached[fn] {
		return
	}
	reached[fn] = true
	for _, block := range fn.Blocks {
		for _, in := range block.Instrs {
			if call, ok := in.(*ssa.Call); ok {
				reach(call.Call.StaticCallee(), reached)
			}
		}
	}
}

// A wordRun runs Go on the words of the machine exact.
type wordRun struct {
	*flow.Machine
	words *exact.Machine
}

func (r wordRun) word(v flow.Value) *exact.Word {
	r.words.At(r.Pos())
	if c, ok := v.(uint64); ok {
		return r.words.Uint(c)
	}
	w, ok := v.(*exact.Word)
	if !ok {
		r.Fail("not understood: a word is undefined, or comes from an operation that is not modelled")
	}
	return w
}

// frozen returns a slice that may not be written.
func frozen(words []*exact.Word) flow.Slice {
	var cells []flow.Value
	for _, w := range words {
		cells = append(cells, w)
	}
	s := flow.SliceOf(cells...)
	s.Freeze()
	return s
}

// model gives the meaning of products and of additions with a carry.
func (r wordRun) model(bits *ssa.Package) {
	r.Hooks[bits.Func("Add")] = func(in []flow.Value) flow.Value {
		sum, carry := r.words.Add64(r.word(in[0]), r.word(in[1]), r.word(in[2]))
		return []flow.Value{sum, carry}
	}
	r.Hooks[bits.Func("Mul")] = func(in []flow.Value) flow.Value {
		high, low := r.words.Mul64(r.word(in[0]), r.word(in[1]))
		return []flow.Value{high, low}
	}
	r.Operate = func(op token.Token, x, y flow.Value) flow.Value {
		if op != token.MUL {
			return nil
		}
		_, low := r.words.Mul64(r.word(x), r.word(y))
		return low
	}
}

func proveColumns(c spec.ColumnClaim, p *flow.Program) error {
	return p.Run(func(m *flow.Machine) {
		if err := exact.Run("", func(words *exact.Machine) { runColumns(c, wordRun{m, words}) }); err != nil {
			panic(err)
		}
	})
}

func runColumns(c spec.ColumnClaim, r wordRun) {
	fn := r.Function(bignumRoot, c.Function, 7)
	r.At(fn.Pos())
	r.model(fn.Prog.ImportedPackage("math/bits"))
	x, modulus := r.words.Input(c.N), r.words.Input(c.N)
	y, square := x, uint64(1)
	if !c.Square {
		y, square = r.words.Input(c.N), 0
	}
	z := flow.SliceOf(make([]flow.Value, c.N)...)
	mType := fn.Params[5].Type()
	m := flow.Unknown(mType)
	r.Store(r.Field(m, mType, "limbs"), uint64(c.N))
	r.Store(r.Field(m, mType, "inverse"), r.words.NegatedInverse(modulus[0]))
	r.Store(r.Field(m, mType, "value"), frozen(modulus).Cells(c.N)...)
	m.Freeze()
	z.Freeze()

	var s []*exact.Word
	r.Hooks[r.Function(bignumRoot, "reduceOnce", 5)] = func(in []flow.Value) flow.Value {
		low, _ := in[2].(flow.Slice)
		subtrahend, _ := in[4].(flow.Slice)
		if s != nil || in[1] != z || low.Len != c.N || subtrahend.Len != c.N || subtrahend.Pointer != r.Field(m, mType, "value") {
			r.Fail("composition: this is not the one call of reduceOnce(z, s, carry, m)")
		}
		for _, v := range append(low.Cells(c.N), in[3]) {
			s = append(s, r.word(v))
		}
		return nil
	}
	r.Call(fn, nil, z, frozen(x), frozen(y), square, m, flow.Unknown(fn.Params[6].Type()))

	r.At(fn.Pos())
	r.words.At(r.Pos())
	if len(r.words.Digits()) != c.N {
		r.Fail("identity: the quotient has %d digits, not %d", len(r.words.Digits()), c.N)
	}
	var product exact.Sum
	product.Add(1, c.N, s...)
	product.AddProduct(-1, x, y)
	product.AddProduct(-1, r.words.Digits(), modulus)
	r.words.Zero(&product, "s·R = x·y + q·m")
}
