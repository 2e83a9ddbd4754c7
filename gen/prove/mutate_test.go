package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The kinds of mutation.
const (
	droppedCarry    = "dropped carry"
	changedConstant = "changed constant"
	swappedOperands = "swapped operands"
	wrongLimb       = "wrong limb"
)

// An edit replaces the bytes of a file from start to end.
type edit struct {
	start, end int
	text       string
}

// A target is a function, with the edits that can be made to it by kind.
type target struct {
	dir, file, name string
	src             []byte
	start, end      int // of the function in src
	edits           map[string][]edit
}

// arch returns nil for Go.
func (t *target) arch() *architecture { return architectureOf(t.file, ".s") }

func (t *target) assembly() bool { return t.arch() != nil }

// A mutant is a target with one edit.
type mutant struct {
	*target
	kind string
	edit edit
}

// source returns the whole file with the edit made.
func (m mutant) source() []byte {
	return fmt.Appendf(nil, "%s%s%s", m.src[:m.edit.start], m.edit.text, m.src[m.edit.end:])
}

func (m mutant) String() string {
	line := 1 + bytes.Count(m.src[:m.edit.start], []byte("\n"))
	return fmt.Sprintf("%s/%s:%d: %s: %s, %q for %q", m.dir, m.file, line, m.name, m.kind, m.edit.text, m.src[m.edit.start:m.edit.end])
}

// findTargets lists the functions of the files that match a pattern.
func findTargets(t *testing.T, rng *rand.Rand, pattern string) (targets []*target) {
	paths, err := filepath.Glob(filepath.Join(checkout, fieldRoot, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		dir, _ := filepath.Rel(checkout, filepath.Dir(path))
		file := target{dir: filepath.ToSlash(dir), file: filepath.Base(path), src: src}
		if file.assembly() {
			targets = append(targets, assemblyTargets(rng, file)...)
		} else {
			targets = append(targets, goTargets(t, rng, file)...)
		}
	}
	return targets
}

// flipBit changes one bit of an integer literal, without making it wider.
func flipBit(rng *rand.Rand, literal string) string {
	x, err := strconv.ParseUint(literal, 0, 64)
	if err != nil {
		panic(err)
	}
	return fmt.Sprintf("%#x", x^1<<rng.IntN(max(1, bits.Len64(x))))
}

func goTargets(t *testing.T, rng *rand.Rand, file target) (targets []*target) {
	syntax, err := parser.ParseFile(token.NewFileSet(), file.file, file.src, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	offset := func(p token.Pos) int { return int(p - syntax.FileStart) }
	text := func(n ast.Node) string { return string(file.src[offset(n.Pos()):offset(n.End())]) }
	for _, decl := range syntax.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Body == nil {
			continue
		}
		tg := file
		tg.name, tg.start, tg.end, tg.edits = fn.Name.Name, offset(fn.Pos()), offset(fn.End()), map[string][]edit{}
		add := func(kind string, first, last ast.Node, format string, args ...any) {
			tg.edits[kind] = append(tg.edits[kind], edit{offset(first.Pos()), offset(last.End()), fmt.Sprintf(format, args...)})
		}
		// Multiplying by zero drops a value and leaves its variable used.
		drop := func(e ast.Expr) {
			if _, literal := e.(*ast.BasicLit); !literal {
				add(droppedCarry, e, e, "((%s) * 0)", text(e))
			}
		}
		ast.Inspect(fn.Body, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.IndexExpr:
				i, _ := strconv.Atoi(text(n.Index))
				add(wrongLimb, n.Index, n.Index, "%d", max(i-1, 1-i))
				return false
			case *ast.BasicLit:
				add(changedConstant, n, n, "%s", flipBit(rng, n.Value))
			case *ast.CallExpr:
				if len(n.Args) >= 2 {
					add(swappedOperands, n.Args[0], n.Args[1], "%s, %s", text(n.Args[1]), text(n.Args[0]))
				}
				if len(n.Args) == 3 {
					drop(n.Args[2])
				}
			case *ast.BinaryExpr:
				if n.Op != token.SHL && n.Op != token.SHR {
					add(swappedOperands, n, n, "((%s) %s (%s))", text(n.Y), n.Op, text(n.X))
				}
				if n.Op == token.ADD || n.Op == token.SUB {
					drop(n.Y)
				}
			}
			return true
		})
		targets = append(targets, &tg)
	}
	return targets
}

var (
	asmText     = regexp.MustCompile(`(?ms)^TEXT ·?(\w+)\(SB\).*?^\tRET\n`)
	asmCarry    = regexp.MustCompile(`(?m)^\t(ADCQ|ADCXQ|ADOXQ|SBBQ|CMOVQCS|ADCS?|SBCS?|ADDS) `)
	asmCarryOut = regexp.MustCompile(`(?m)^\t((?:ADCQ|SBBQ) +\$0x0+, \w+|(?:ADCS?|SBCS?) ZR, .*)$`)
	asmImm      = regexp.MustCompile(`(?m)^\t\w+ +\$[+-]?(\w+),.*`)
	asmTwoRegs  = regexp.MustCompile(`(?m)^\t.*[ (](([A-Y]\w+), ([A-Y]\w+))\)?$`)
	asmLimb     = regexp.MustCompile(`(?m)^\t\w+ +(\d*)\(\w+\),`)
	asmData     = regexp.MustCompile(`(?m)^DATA (\w+<>)(?:\+(\d+))?\(SB\)/8, \$(\w+)`)
	asmDataLine = regexp.MustCompile(`(?m)^(DATA|GLOBL) .*\n`)
	asmNoCarry  = map[string]string{
		"ADCQ": "ADDQ", "ADCXQ": "ADDQ", "ADOXQ": "ADCXQ", "SBBQ": "SUBQ", "CMOVQCS": "MOVQ",
		"ADCS": "ADDS", "ADC": "ADD", "SBCS": "SUBS", "SBC": "SUB", "ADDS": "ADD",
	}
)

// assemblyTargets offers no edit that could change a pointer or leave an
// array, since every mutant is run.
func assemblyTargets(rng *rand.Rand, file target) (targets []*target) {
	src := string(file.src)
	for _, at := range asmText.FindAllStringSubmatchIndex(src, -1) {
		tg := file
		tg.name, tg.start, tg.end, tg.edits = src[at[2]:at[3]], at[0], at[1], map[string][]edit{}
		body := src[tg.start:tg.end]
		// each replaces the first group of every match in the function.
		each := func(kind string, re *regexp.Regexp, change func(groups []string) string) {
			for _, at := range re.FindAllStringSubmatchIndex(body, -1) {
				match := body[at[0]:at[1]]
				if text := change(re.FindStringSubmatch(match)); text != body[at[2]:at[3]] && !strings.Contains(match, " RSP") {
					tg.edits[kind] = append(tg.edits[kind], edit{tg.start + at[2], tg.start + at[3], text})
				}
			}
		}
		each(droppedCarry, asmCarry, func(g []string) string { return asmNoCarry[g[1]] })
		each(droppedCarry, asmCarryOut, func([]string) string { return "" })
		each(changedConstant, asmImm, func(g []string) string { return flipBit(rng, g[1]) })
		each(swappedOperands, asmTwoRegs, func(g []string) string { return g[3] + ", " + g[2] })
		each(wrongLimb, asmLimb, func(g []string) string {
			offset, _ := strconv.Atoi("0" + g[1])
			return strconv.Itoa(max(offset-8, 8-offset))
		})
		for _, at := range asmData.FindAllStringSubmatchIndex(src, -1) {
			if strings.Contains(body, src[at[2]:at[3]]) {
				tg.edits[changedConstant] = append(tg.edits[changedConstant], edit{at[6], at[7], flipBit(rng, src[at[6]:at[7]])})
			}
		}
		targets = append(targets, &tg)
	}
	return targets
}

// pickMutants draws n different mutants, or all if there are fewer, taking the kinds in turn.
func pickMutants(rng *rand.Rand, targets []*target, n int) (mutants []mutant) {
	kinds := []string{droppedCarry, changedConstant, swappedOperands, droppedCarry, wrongLimb}
	left, seen := map[string]int{}, map[mutant]bool{}
	for _, tg := range targets {
		for kind, edits := range tg.edits {
			for i, e := range edits {
				if !slices.Contains(edits[:i], e) {
					left[kind]++
				}
			}
		}
	}
	for len(mutants) < n {
		if kinds = slices.DeleteFunc(kinds, func(kind string) bool { return left[kind] == 0 }); len(kinds) == 0 {
			break
		}
		tg, kind := targets[rng.IntN(len(targets))], kinds[len(mutants)%len(kinds)]
		if edits := tg.edits[kind]; len(edits) > 0 {
			if m := (mutant{tg, kind, edits[rng.IntN(len(edits))]}); !seen[m] {
				seen[m] = true
				left[kind]--
				mutants = append(mutants, m)
			}
		}
	}
	return mutants
}

func TestPickMoreMutantsThanExist(t *testing.T) {
	tg := &target{edits: map[string][]edit{wrongLimb: {{0, 1, "a"}, {0, 1, "a"}, {0, 1, "b"}}}}
	if got := pickMutants(rand.New(rand.NewPCG(1, 2)), []*target{tg}, 5); len(got) != 2 {
		t.Errorf("got %d mutants of 2", len(got))
	}
}
