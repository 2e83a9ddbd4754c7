package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/plant"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// TestPlantedLeaks plants leaks all over a copy of the library, and requires
// ctlint to report each at its line. The sites and leaks are listed in
// the other files whose names start with planted.
func TestPlantedLeaks(t *testing.T) {
	testutil.Full(t)
	tool := filepath.Join(t.TempDir(), "ctlint.exe")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", tool, ".").CombinedOutput(); err != nil {
		t.Fatalf("building ctlint: %v\n%s", err, out)
	}
	builds := []struct {
		name    string
		env     []string
		kernels plant.Arch
		inGo    bool // leaks are planted in Go too
	}{
		{"amd64", []string{"GOARCH=amd64"}, amd64, true},
		{"arm64", []string{"GOARCH=arm64"}, arm64, true},
		{"386", []string{"GOARCH=386"}, i386, false},
		{"arm", []string{"GOARCH=arm"}, arm, false},
		{"purego", []string{"GOFLAGS=-tags=purego"}, plant.Arch{}, true},
	}
	var all []plant.Mutant
	for _, build := range builds {
		m, err := plant.Copy(t.TempDir(), "..", build.env...)
		if err != nil {
			t.Fatal(err)
		}
		inAssembly, err := m.InAssembly(build.kernels, noSecrets)
		if err != nil {
			t.Errorf("the picks need updating for %s:\n%v", build.name, err)
		}
		var inGo []plant.Mutant
		if build.inGo {
			if inGo, err = goMutants(m); err != nil {
				t.Fatalf("planted_go_test.go needs updating for %s:\n%v", build.name, err)
			}
		}
		mutants := slices.Concat(inGo, inAssembly)
		all = append(all, mutants...)
		t.Run(build.name, func(t *testing.T) {
			t.Parallel()
			t.Logf("%d mutants in Go, %d in assembly", len(inGo), len(inAssembly))
			if err := m.Catch(tool, mutants); err != nil {
				t.Errorf("%v\n(If all of a site's mutants are missed, see whether it still gets a secret.)", err)
			}
		})
	}
	checkCoverage(t, all)
}

func goMutants(m *plant.Module) ([]plant.Mutant, error) {
	const perSite = 8
	sites, err := m.KeySites()
	if err != nil || len(sites) == 0 {
		return nil, fmt.Errorf("found %d functions that take a key: %v", len(sites), err)
	}
	for _, s := range goSites {
		if site := (plant.Site{Package: s[0], Func: s[1], Secret: s[2]}); !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	mutants, err := m.InGo(sites, perSite, goRoutes, goLeaks)
	if err != nil {
		return nil, err
	}
	for _, s := range publicFields {
		site, leaks := plant.Site{Package: s[0], Func: s[1], Secret: s[2]}, publicLeaks(s[3])
		more, err := m.InGo([]plant.Site{site}, len(leaks), []plant.Route{direct}, leaks)
		if err != nil {
			return nil, err
		}
		mutants = append(mutants, more...)
	}
	return mutants, nil
}

// checkCoverage requires a mutant for every rule and in every assembly file.
func checkCoverage(t *testing.T, mutants []plant.Mutant) {
	for _, rule := range []string{"branch", "index", "arith", "compare", "call", "public", "asm", "directive"} {
		if !slices.ContainsFunc(mutants, func(mu plant.Mutant) bool { return mu.Rule == rule }) {
			t.Errorf("no mutant breaks the rule %s", rule)
		}
	}
	files, err := plant.AssemblyFiles("..")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if !slices.Contains(noSecrets, file) && !slices.ContainsFunc(mutants, func(mu plant.Mutant) bool { return mu.File == file }) {
			t.Errorf("no mutant is in %s: add a build that compiles it to TestPlantedLeaks", file)
		}
	}
}
