package asm

import (
	"bytes"
	"cmp"
	"errors"
	"go/build"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/arm"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/arm64"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/x86"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

var arches = map[string]*effect.Arch{
	"386":   x86.I386,
	"amd64": x86.AMD64,
	"arm":   arm.Arch,
	"arm64": arm64.Arch,
}

// A Package is the assembly of one Go package.
type Package struct {
	// Faults are the files that could not be read.
	Faults []finding.Finding

	pass   *analysis.Pass
	arch   *effect.Arch // nil if there is no table for it
	funcs  map[linkName]*function
	unread map[linkName]token.Pos   // the functions in files that were not parsed
	tables map[linkName][]reference // the addresses in each symbol's DATA
}

// A file is an assembly file.
type file struct{ *token.File }

func (f *file) pos(p asmparse.Pos) token.Pos {
	start := f.LineStart(min(max(p.Line, 1), f.LineCount()))
	return min(start+token.Pos(max(p.Col, 1)-1), f.Pos(f.Size()))
}

// Load reads the assembly of the package being checked.
func Load(pass *analysis.Pass) *Package {
	p := &Package{
		pass: pass, funcs: map[linkName]*function{},
		unread: map[linkName]token.Pos{}, tables: map[linkName][]reference{},
	}
	goarch := targetArch(pass.OtherFiles)
	p.arch = arches[goarch]
	for _, name := range pass.OtherFiles {
		if strings.HasSuffix(name, ".s") {
			p.read(name, goarch)
		}
	}
	return p
}

// targetArch returns the architecture being built for. The names of the files
// tell it even to a driver that was not given it through the environment.
func targetArch(files []string) string {
	for _, name := range files {
		for goarch := range arches {
			if strings.HasSuffix(name, "_"+goarch+".s") {
				return goarch
			}
		}
	}
	return cmp.Or(os.Getenv("GOARCH"), build.Default.GOARCH)
}

var textLine = regexp.MustCompile(`(?m)^[ \t]*TEXT[ \t]+([^\s(<]+)`)

func (p *Package) read(name, goarch string) {
	src, err := p.pass.ReadFile(name)
	f := &file{p.pass.Fset.AddFile(name, -1, len(src))}
	if len(bytes.TrimSpace(src)) > 0 {
		f.SetLinesForContent(src)
	}
	if err == nil && p.arch != nil {
		// The pass refuses to read headers, so they come from the disk.
		headers := asmparse.Headers{
			Dirs:    []string{filepath.Dir(name), filepath.Join(build.Default.GOROOT, "pkg", "include")},
			Package: p.pass.Pkg, Sizes: p.pass.TypesSizes, ReadFile: os.ReadFile,
		}
		goos, level := cmp.Or(os.Getenv("GOOS"), build.Default.GOOS), os.Getenv("GO"+strings.ToUpper(goarch))
		var parsed *asmparse.File
		parsed, err = asmparse.Parse(name, src, asmparse.Config{
			Arch: goarch, Defines: asmparse.Predefined(goos, goarch, level), Include: headers.Include,
		})
		if err == nil {
			p.add(f, parsed)
			return
		}
	}
	if err != nil {
		fault := &asmparse.Error{Msg: err.Error()}
		errors.As(err, &fault)
		p.Faults = append(p.Faults, finding.Finding{Pos: f.pos(fault.Pos), Fault: "cannot read this assembly: " + fault.Msg, InAsm: true})
	}
	for _, m := range textLine.FindAllSubmatchIndex(src, -1) {
		p.unread[p.link(f, asmparse.Symbol{Name: string(src[m[2]:m[3]])})] = f.Pos(m[2])
	}
}

func (p *Package) add(f *file, parsed *asmparse.File) {
	for _, fn := range parsed.Funcs {
		if name := p.link(f, fn.Sym); fn.Sym.ABI == "ABIInternal" {
			p.unread[name] = f.pos(fn.Pos) // only the runtime may take arguments in registers
		} else {
			p.funcs[name] = &function{Func: fn, file: f}
		}
	}
	for _, d := range parsed.Data {
		if addr, ok := d.Value.(asmparse.Addr); ok {
			name := p.link(f, d.Sym)
			p.tables[name] = append(p.tables[name], reference{f, addr.Mem.Sym})
		}
	}
}

// Model describes decl, which has no Go body, or returns nil if it is not in
// assembly either. The caller enforces the directives on decl: it keeps secrets
// out of what is marked public, and adds those that are declared.
func (p *Package) Model(decl *types.Func) *model.Model {
	if decl.Signature().Recv() != nil || decl.Signature().TypeParams().Len() > 0 {
		return nil
	}
	name := linkName{name: p.pass.Pkg.Path() + "." + decl.Name()}
	if fn := p.funcs[name]; fn != nil {
		return p.analyse(decl, fn)
	}
	pos, ok := p.unread[name]
	if !ok {
		return nil
	}
	m := &model.Model{Flows: anyFlow(decl, 0)}
	for i := range directive.Params(decl.Signature()) {
		m.Leaks = append(m.Leaks, model.Leak{Arg: i, Pos: pos, Cause: finding.Cause{Kind: finding.Unfollowed, Instr: "TEXT"}})
	}
	return m
}
