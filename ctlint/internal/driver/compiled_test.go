package driver

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/listing"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/operation"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// planted returns the module in testdata, set to build for linux and goarch.
func planted(t *testing.T, goarch string) *module {
	if goarch != runtime.GOARCH {
		testutil.Full(t)
	}
	m := newModule(t, nil).with("GOOS=linux", "GOARCH="+goarch, "CGO_ENABLED=0", "GOAMD64=v1", "GORISCV64=rva20u64")
	var err error
	if m.dir, err = filepath.Abs("testdata/planted"); err != nil {
		t.Fatal(err)
	}
	return m
}

var (
	expectation  = regexp.MustCompile(`// ((?:all|386|arm|riscv64)[-\w ]*): (.*)$`)
	compiledLine = regexp.MustCompile(`(?m)^(\S+:\d+):\d+: \[compiled\] (.*)$`)
)

// findsPlanted requires the rule compiled on just those lines whose comments name one of the builds.
func (m *module) findsPlanted(o outcome, builds ...string) {
	got := map[string]string{}
	for _, match := range compiledLine.FindAllStringSubmatch(o.stderr, -1) {
		got[filepath.ToSlash(match[1])] += match[2] + "\n"
	}
	for _, name := range []string{"leaks/leaks.go", "helper/helper.go"} {
		for n, line := range strings.Split(m.read(name), "\n") {
			want := expectation.FindStringSubmatch(line)
			if want == nil || !slices.ContainsFunc(strings.Fields(want[1]), func(b string) bool { return slices.Contains(builds, b) }) {
				continue
			}
			at := fmt.Sprint(name, ":", n+1)
			if !strings.Contains(got[at], want[2]) {
				m.Errorf("%s: found %q, want %q", at, got[at], want[2])
			}
			delete(got, at)
		}
	}
	if len(got) > 0 || o.status != statusFindings {
		m.Errorf("%s\nexited with %d, and also found %q\n%s", o.command, o.status, got, o.stderr)
	}
}

func TestCompiled(t *testing.T) {
	t.Parallel()
	for _, goarch := range strings.Fields("amd64 arm64 386 arm riscv64 ppc64le s390x loong64") {
		t.Run(goarch, func(t *testing.T) {
			m := planted(t, goarch)
			m.findsPlanted(m.standalone("-compiled", "./..."), "all", goarch)
		})
	}
}

// Without inlining, a leak in math/bits is found in that package's own code.
func TestCompiledWithoutInlining(t *testing.T) {
	m := planted(t, "386")
	m.findsPlanted(m.standalone("-compiled", "-gcflags=-l", "./..."), "all", "386")
}

func TestCompiledWithoutOptimising(t *testing.T) {
	m := planted(t, "amd64")
	m.findsPlanted(m.standalone("-compiled", "-gcflags=-N", "./..."), "all", "-N")
}

// The leaks in helper are beyond the source check, and belong to the package with the secret.
func TestCompiledDependency(t *testing.T) {
	m := planted(t, "amd64")
	m.standalone("./caller", "./helper").finds()
	m.standalone("-compiled", "./helper", "./clean").finds()

	o := m.standalone("-compiled", "-json", "./caller")
	var found tree
	if err := json.Unmarshal([]byte(o.stdout), &found); err != nil {
		t.Fatal(err, o.stderr)
	}
	all := found["example.com/planted/caller"]["ctlint"]
	if len(all) != 3 || o.status != statusFindings {
		t.Fatalf("status %d with %s, want three findings", o.status, o.stdout)
	}
	for _, d := range all {
		if d.Category != "compiled" || !strings.Contains(d.Posn, "helper.go:") || d.Related[0].Message != "parameter key is secret" {
			t.Errorf("got %+v", d)
		}
	}
}

// The secret is the library's own, but the only code for it is in the importer.
func TestCompiledInstance(t *testing.T) {
	m := newModule(t, map[string]string{
		"lib/a.go": "package lib\n\n//ct:secret x\nfunc F[T any](x T) any { return x }\n",
		"app/a.go": "package app\n\nimport \"example.com/m/lib\"\n\nvar F = lib.F[uint32]\n",
	}).with("GOOS=linux", "GOARCH=amd64")
	m.standalone("-compiled", "./...").finds("lib/a.go:4 compiled")
	m.with("GOFLAGS=-trimpath").standalone("-compiled", "./...").finds("lib/a.go:4 compiled")
}

func TestSameFiles(t *testing.T) {
	uses := []operation.Use{{Op: operation.Op{File: filepath.FromSlash("/src/p/a.go")}}}
	for file, want := range map[string]bool{"/src/p/a.go": true, "/src/p/b.go": true, "example.com/p/a.go": false} {
		p := &listing.Package{Path: "p", Funcs: []*listing.Func{{Name: "p.F", Pos: listing.Pos{File: file}}}}
		if got := sameFiles(p, uses); got != want {
			t.Errorf("sameFiles with %s = %v", file, got)
		}
	}
}

func TestCompiledCommandLine(t *testing.T) {
	m := newModule(t, map[string]string{
		"p/a.go": "package p\n",
		"p/b.go": "//go:build boxed\n\npackage p\n\n//ct:secret x\nfunc F(x byte) any { return x }\n",
	}).with("GOOS=linux", "GOARCH=amd64")
	m.standalone("-compiled", "./p").finds()
	m.standalone("-compiled", "-tags=boxed", "./p").finds("p/b.go:6 compiled")
	m.standalone("-compiled", "p/b.go").finds("p/b.go:6 compiled")
	m.standalone("-compiled", "-tags=boxed", "-gcflags=-absent", "./p").fails("-absent")
	m.standalone("-gcflags=-N", "./p").fails("-gcflags needs -compiled")
	m.vet("-compiled", "./p").fails("-compiled")

	o := m.with("GOARCH=mips64").standalone("-compiled", "./p")
	if o.fails("cannot check compiled code for GOARCH=mips64"); o.status != statusError {
		t.Errorf("status %d on an unsupported target, want %d", o.status, statusError)
	}
}
