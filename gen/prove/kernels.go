package main

import (
	"fmt"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	amd64model "github.com/ctcrypto/ctcrypto/gen/prove/internal/amd64"
	armmodel "github.com/ctcrypto/ctcrypto/gen/prove/internal/arm"
	arm64model "github.com/ctcrypto/ctcrypto/gen/prove/internal/arm64"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/bytewise"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/divsteps"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/ghash"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/hashes"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/poly1305"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/radix52"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/rings"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/rounds"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/scans"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/streams"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// models has the meaning of each architecture's instructions.
var models = map[string]*machine.Architecture{
	"amd64": amd64model.Architecture,
	"arm64": arm64model.Architecture,
	"386":   amd64model.Architecture386,
	"arm":   armmodel.Architecture,
}

// resultClaims says what the assembly functions compute.
var resultClaims = slices.Concat(
	divsteps.Claims,
	hashes.Claims,
	poly1305.Claims,
	rounds.Claims, bytewise.Claims,
	fieldClaims(), pointClaims(), bignumClaims(),
	streams.Claims,
	laneClaims(), rings.Claims, radix52.Claims,
	ghash.Claims,
	scans.Claims,
)

// claimOf returns the claim about k's results, or nil.
func claimOf(k *machine.Kernel) *machine.Claim { return claimFor(k.String()) }

func claimFor(function string) *machine.Claim {
	i := slices.IndexFunc(resultClaims, func(c machine.Claim) bool { return contract.Matches(c.Functions, function) })
	if i < 0 {
		return nil
	}
	return &resultClaims[i]
}

func proveResults(k *machine.Kernel) error {
	claim := claimOf(k)
	if claim == nil {
		return fmt.Errorf("%s: no claim says what %s computes", asmLine(k.Text.Pos), k.Name)
	}
	return claim.Prove(k)
}

// kernelGoals has two goals for each assembly function: its memory safety, and its results.
func kernelGoals(root string) (all, failures []goal) {
	kernels, failures := allKernels(root)
	for _, k := range kernels {
		if !k.Contract.Sampler {
			all = append(all, goal{k.String() + ":memory", k.Safe})
		}
		if !contract.Matches(aboutProcessor, k.String()) {
			all = append(all, goal{k.String(), func() error { return proveResults(k) }})
		}
	}
	for _, c := range resultClaims {
		if !slices.ContainsFunc(kernels, func(k *machine.Kernel) bool { return contract.Matches(c.Functions, k.String()) }) {
			failures = append(failures, failed(root, fmt.Errorf("%s is missing", c.Functions)))
		}
	}
	return all, failures
}

// onEachModel returns a claim about a function for each 64-bit architecture, so that none can lack it.
func onEachModel(family, dir, function string, prove func(*machine.Kernel) error) (claims []machine.Claim) {
	for _, a := range wideArchitectures {
		claims = append(claims, machine.Claim{Functions: regexp.QuoteMeta(dir + "." + a.qualify(function)), Family: family, Prove: prove})
	}
	return claims
}

// allKernels reads every assembly function of the checkout.
func allKernels(root string) (kernels []*machine.Kernel, failures []goal) {
	reader := newKernelReader(root)
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && e.IsDir() && name != "." && (e.Name() == "testdata" || strings.HasPrefix(e.Name(), ".")) {
			return fs.SkipDir
		} else if err == nil && strings.EqualFold(path.Ext(name), ".s") {
			found, err := reader.read(path.Dir(name), filepath.Join(root, name))
			if kernels = append(kernels, found...); err != nil {
				failures = append(failures, failed(name, err))
			}
		}
		return err
	})
	if err != nil {
		failures = append(failures, failed(root, err))
	}
	return kernels, failures
}

// A kernelReader has the Go declarations for each architecture.
type kernelReader map[string]signatures

func newKernelReader(root string) kernelReader {
	r := kernelReader{}
	for arch := range models {
		r[arch] = signatures{root, arch, map[string]*types.Package{}}
	}
	return r
}

// read returns the functions of an assembly file, which is of the package in dir.
func (r kernelReader) read(dir, file string) (kernels []*machine.Kernel, err error) {
	a, err := parseAssembly(file)
	if err != nil {
		return nil, err
	}
	for _, text := range a.kernels {
		k := a.kernel(dir, text)
		if k.Params, err = r[a.arch.name].params(dir, k.Name); err != nil {
			return nil, fmt.Errorf("%s: %v", asmLine(text.Pos), err)
		}
		c := contract.For(k.String())
		if c == nil {
			return nil, fmt.Errorf("%s: %s has no contract", asmLine(text.Pos), k.Name)
		}
		k.Contract, kernels = *c, append(kernels, k)
	}
	return kernels, nil
}

// kernel returns one of a's functions, without its parameters or its contract.
func (a *assembly) kernel(dir string, text *asmparse.Func) *machine.Kernel {
	return &machine.Kernel{
		Package: dir, Name: kernelName(text), Arch: models[a.arch.name],
		Text: text, Source: a.lines, Start: a.skipMXCSR(text), Subroutines: a.subroutines, Table: a.table,
	}
}
