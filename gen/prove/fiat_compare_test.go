package main

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/runner"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

// TestFiatAgrees builds the witnesses, and compares each of our limb functions
// and kernels with theirs on edge-valued limbs.
func TestFiatAgrees(t *testing.T) { onEachRunner(t, testFiatAgrees) }

// A comparison is one of our functions, and Fiat-Crypto's name for it.
type comparison struct {
	witness
	ours   target
	theirs string
}

func (w witness) comparisons() (all []comparison) {
	f := spec.Fields[w.field]
	for file, claims := range map[string]map[string]spec.LimbClaim{"limbs_64bit.go": f.LimbClaims(64), "limbs_32bit.go": f.LimbClaims(32), "": f.KernelClaims()} {
		for name := range claims {
			theirs := strings.TrimSuffix(strings.TrimPrefix(name, "carry"), "Kernel")
			all = append(all, comparison{w, target{dir: path.Join(fieldRoot, w.field), file: file, name: name}, strings.ToUpper(theirs[:1]) + theirs[1:]})
		}
	}
	slices.SortFunc(all, func(a, b comparison) int { return strings.Compare(a.ours.file+a.ours.name, b.ours.file+b.ours.name) })
	return all
}

func testFiatAgrees(t *testing.T, arch *architecture) {
	var all []comparison
	var table strings.Builder
	files, inPlace, imports := map[string][]byte{}, map[string]string{}, map[string]bool{}
	export := func(dir, pkg, name string) {
		file := dir + "/export.go"
		if files[file] == nil {
			files[file] = fmt.Appendf(nil, "package %s\n", pkg)
		}
		id, alias := fmt.Sprint("F", table.Len()), strings.ReplaceAll(dir, "/", "_")
		files[file] = fmt.Appendf(files[file], "var %s = %s\n", id, name)
		imports[fmt.Sprintf("import %s %q\n", alias, modulePath+"/"+dir)] = true
		fmt.Fprintf(&table, "%s.%s,\n", alias, id)
	}
	for _, w := range witnesses {
		fiat := path.Join(fieldRoot, "fiat", w.field)
		inPlace[fiat+"/fiat.go"] = w.path()
		for _, c := range w.comparisons() {
			dir := c.ours.dir
			if c.ours.file == "limbs_32bit.go" { // a copy that builds on any target
				dir += "/narrow"
				files[dir+"/limbs.go"] = []byte(strings.Replace(readText(t, filepath.Join(checkout, c.ours.dir, c.ours.file)), "//go:build", "//", 1))
			}
			export(dir, w.field, c.ours.name)
			if name := w.prefix + c.theirs; c.theirs == "Square" && !strings.Contains(readText(t, w.path()), name) {
				export(fiat, path.Base(path.Dir(w.file)), fmt.Sprintf("func(z, x *%sMontgomeryDomainFieldElement) { %[1]sMul(z, x, x) }", w.prefix))
			} else {
				export(fiat, path.Base(path.Dir(w.file)), name)
			}
			all = append(all, c)
		}
	}
	run := startRunner(t, arch, runner.Overlay{
		Texts: files, InPlace: inPlace, Unoptimized: "./field/fiat/...",
		Declarations: strings.Join(slices.Sorted(maps.Keys(imports)), ""), Functions: table.String(),
	})

	rng := rand.New(rand.NewPCG(7, 8))
	for i, c := range all {
		o := newOracle(&c.ours)
		calls := o.inputs(rng, 200)
		ours, theirs := run(2*i, calls), run(2*i+1, c.translate(o, calls))
		if at := c.firstDifference(o, ours, theirs); at >= 0 {
			t.Errorf("%s/%s %s differs from Fiat-Crypto's for %#x", c.ours.dir, c.ours.file, c.ours.name, calls[at])
		}
		if ours[0][0] ^= 1; c.firstDifference(o, ours, theirs) != 0 {
			t.Errorf("%s %s: the comparison misses a wrong bit", c.ours.dir, c.ours.name)
		}
	}
}

// theirShape returns the layout that Fiat-Crypto has in place of one of ours.
func (c comparison) theirShape(ours shape) shape {
	if ours.offsets[1] == 8 {
		return ours
	}
	return wordShape((spec.Fields[c.field].P.BitLen()+63)/64, 64, nil)
}

// translate returns the calls with the same numbers, reduced, in Fiat-Crypto's layout.
func (c comparison) translate(o oracle, calls [][][]uint64) (translated [][][]uint64) {
	for _, call := range calls {
		var args [][]uint64
		for i, limbs := range call {
			x := o.in[i].value(limbs)
			args = append(args, c.theirShape(o.in[i]).limbs(x.Mod(x, o.p)))
		}
		translated = append(translated, args)
	}
	return translated
}

// firstDifference returns the index of the first results that differ, or -1. An
// unsaturated result is reduced first. Where the two divide by different powers
// of two, as Montgomery's R, theirs is scaled by the ratio.
func (c comparison) firstDifference(o oracle, ours, theirs [][]uint64) int {
	shape, shift := c.theirShape(o.out), 0
	if c.theirs == "Mul" || c.theirs == "Square" || c.theirs == "FromMontgomery" {
		shift = 64 * len(shape.most)
		if o.out.below != nil {
			shift -= o.out.offsets[1] * len(o.out.most)
		}
	}
	for i := range ours {
		got, want := o.out.value(ours[i]), new(big.Int).Lsh(shape.value(theirs[i]), uint(shift))
		if o.out.below == nil {
			got.Mod(got, o.p)
		}
		if got.Cmp(want.Mod(want, o.p)) != 0 {
			return i
		}
	}
	return -1
}
