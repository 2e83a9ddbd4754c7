package main

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
	files["field/runner/table.go"] = runnerTable(strings.Join(slices.Sorted(maps.Keys(imports)), ""), table.String())
	inPlace["field/runner/runner.go"], _ = filepath.Abs("testdata/runner.go")

	rng := rand.New(rand.NewPCG(7, 8))
	var requests []runnerRequest
	for i, c := range all {
		o := newOracle(&c.ours)
		calls := o.inputs(rng, 200)
		requests = append(requests, runnerRequest{2 * i, calls}, runnerRequest{2*i + 1, c.translate(o, calls)})
	}
	results := runOverlaid(t, arch, files, inPlace, requests)
	for i, c := range all {
		o, calls, ours, theirs := newOracle(&c.ours), requests[2*i].Calls, results[2*i], results[2*i+1]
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

type runnerRequest struct {
	Function int
	Calls    [][][]uint64
}

// runOverlaid runs field/runner once. New texts, and files that stay where they
// are, are laid over the checkout.
func runOverlaid(t *testing.T, arch *architecture, texts map[string][]byte, inPlace map[string]string, requests []runnerRequest) [][][]uint64 {
	scratch := t.TempDir()
	for name, text := range texts {
		plant(t, scratch, name, string(text))
		inPlace[name] = filepath.Join(scratch, name)
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": inPlace})
	plant(t, scratch, "overlay.json", string(overlay))
	var in bytes.Buffer
	encoder := gob.NewEncoder(&in)
	for _, r := range requests {
		encoder.Encode(r)
	}
	emulator, goos := launcher(t, arch)
	run := exec.Command("go", "run", "-overlay", filepath.Join(scratch, "overlay.json"), "-exec", strings.Join(emulator, " "),
		"-gcflags", "./field/fiat/...=-N -l", "./field/runner")
	run.Dir, run.Env = checkout, append(os.Environ(), "GOOS="+goos, "GOARCH="+arch.name)
	run.Stdin, run.Stderr = &in, os.Stderr
	out, err := run.Output()
	decoder, results := gob.NewDecoder(bytes.NewReader(out)), make([][][]uint64, len(requests))
	for i := 0; i < len(results) && err == nil; i++ {
		err = decoder.Decode(&results[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return results
}
