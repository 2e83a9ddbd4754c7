package asmparse

import "fmt"

// A Config says how to read a file.
type Config struct {
	// Arch is "386", "amd64", "arm" or "arm64".
	Arch string
	// Defines gives the text of macros that are defined from the start, as by
	// the assembler's -D flag. See [Predefined].
	Defines map[string]string
	// Include returns the header named by an #include, and the path to use for
	// it in positions. If it is nil, an #include is an error. See [Headers].
	Include func(name string) (path string, src []byte, err error)
}

// Parse preprocesses and parses src, using name in positions. It stops at the
// first fault, which it returns as an [*Error].
func Parse(name string, src []byte, cfg Config) (f *File, err error) {
	arch := architectures[cfg.Arch]
	if arch == nil {
		return nil, &Error{Pos{name, 1, 1}, fmt.Sprintf("unsupported architecture %q", cfg.Arch)}
	}
	defer func() {
		r := recover()
		if e, ok := r.(*Error); ok {
			f, err = nil, e
		} else if r != nil {
			panic(r)
		}
	}()
	p := &parser{arch: arch, in: newPreprocessor(name, src, cfg), file: &File{Name: name}}
	for p.advance(); p.tok.kind != tokEOF; {
		p.statement()
	}
	p.endFunc()
	return p.file, nil
}

type parser struct {
	arch  *architecture
	in    *preprocessor
	tok   item
	ahead []item // tokens after tok that were peeked at
	depth int    // of the expression being read
	file  *File
	fn    *Func
}

// advance moves on by a token and returns the one that it leaves.
func (p *parser) advance() item {
	old := p.tok
	if len(p.ahead) > 0 {
		p.tok, p.ahead = p.ahead[0], p.ahead[1:]
	} else {
		p.tok = p.in.next()
	}
	return old
}

// peek returns the nth token after the current one, counting from 1.
func (p *parser) peek(n int) item {
	for len(p.ahead) < n {
		p.ahead = append(p.ahead, p.in.next())
	}
	return p.ahead[n-1]
}

func (p *parser) accept(punct string) bool {
	if !p.tok.is(punct) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(punct string) {
	if !p.accept(punct) {
		p.tok.fail("expected %q, found %s", punct, p.tok.token)
	}
}

func (p *parser) name(what string) item {
	if p.tok.kind != tokName {
		p.tok.fail("expected %s, found %s", what, p.tok.token)
	}
	return p.advance()
}

func (p *parser) atEnd() bool { return p.tok.endsLine() || p.tok.is(";") }

// statement reads a label, a directive, an instruction or a terminator.
func (p *parser) statement() {
	if p.atEnd() {
		p.advance()
		return
	}
	word := p.name("an instruction or a label")
	switch {
	case p.accept(":"):
		fn := p.function(word)
		if _, dup := fn.Labels[word.text]; dup {
			word.fail("label %s is already defined", word.text)
		}
		fn.Labels[word.text] = len(fn.Instrs)
		return
	case word.text == "TEXT":
		p.text(word)
	case word.text == "DATA":
		p.data(word)
	case word.text == "GLOBL":
		p.global(word)
	default:
		p.instruction(word)
	}
	if !p.atEnd() {
		p.tok.fail("unexpected %s in %s", p.tok.token, word.text)
	}
}

func (p *parser) function(word item) *Func {
	if p.fn == nil {
		word.fail("%s comes before any TEXT", word.text)
	}
	return p.fn
}

// static reads the sym+offset(SB) that a directive defines.
func (p *parser) static(word item) Mem {
	m := p.memory()
	if m.Sym.Name == "" || m.Base != "SB" || m.Index != "" || m.Offset != 0 && word.text != "DATA" {
		word.fail("%s needs a symbol(SB), found %s", word.text, m)
	}
	return m
}

// flags reads what TEXT and GLOBL have between their symbol and their size.
func (p *parser) flags() (flags int64) {
	p.expect(",")
	if !p.tok.is("$") {
		flags = p.expr()
		p.expect(",")
	}
	p.expect("$")
	return flags
}

func (p *parser) text(word item) {
	p.endFunc()
	p.fn = &Func{Pos: word.at, Sym: p.static(word).Sym, ArgSize: -1, Labels: map[string]int{}}
	p.fn.Flags = p.flags()
	p.fn.FrameSize = p.factor()
	if p.accept("-") {
		p.fn.ArgSize = p.factor()
	}
	p.file.Funcs = append(p.file.Funcs, p.fn)
}

func (p *parser) data(word item) {
	m := p.static(word)
	p.expect("/")
	d := &Data{Pos: word.at, Sym: m.Sym, Offset: m.Offset, Size: p.factor()}
	if d.Offset < 0 || d.Size <= 0 {
		word.fail("DATA has offset %d and size %d", d.Offset, d.Size)
	}
	p.expect(",")
	p.expect("$")
	d.Value = p.constant()
	p.file.Data = append(p.file.Data, d)
}

func (p *parser) global(word item) {
	g := &Global{Pos: word.at, Sym: p.static(word).Sym}
	g.Flags = p.flags()
	g.Size = p.expr()
	p.file.Globals = append(p.file.Globals, g)
}

func (p *parser) instruction(word item) {
	fn := p.function(word)
	in := &Instr{Op: word.text, Pos: word.at, TextPos: word.pos, Macro: word.macro}
	for p.accept(".") {
		in.Suffixes = append(in.Suffixes, p.name("a suffix").text)
	}
	for more := !p.atEnd(); more; more = p.accept(",") && !p.atEnd() {
		arg := p.operand(p.arch.jumps(in.Op))
		if _, isReg := arg.(Reg); isReg && !p.arch.arm && p.accept(":") {
			// SHLQ $1, DX:AX is an older spelling of SHLQ $1, AX, DX.
			in.Args = append(in.Args, p.register())
		}
		in.Args = append(in.Args, arg)
	}
	switch in.Op {
	case "BYTE", "WORD", "LONG", "QUAD", "DWORD":
		if len(in.Args) != 1 {
			word.fail("%s takes one operand", in.Op)
		}
	}
	fn.Instrs = append(fn.Instrs, in)
}

// endFunc resolves the jumps of the function just read.
func (p *parser) endFunc() {
	if p.fn == nil {
		return
	}
	for i, in := range p.fn.Instrs {
		for j, arg := range in.Args {
			t, ok := arg.(Target)
			if !ok {
				continue
			}
			if t.Label == "" {
				// The TEXT itself counts as the instruction before the first.
				t.Index, ok = max(i+t.Rel, 0), -1 <= i+t.Rel && i+t.Rel <= len(p.fn.Instrs)
			} else {
				t.Index, ok = p.fn.Labels[t.Label]
			}
			if !ok {
				item{token{pos: in.TextPos}, origin{in.Pos, in.Macro}}.fail("jump target %s is not in %s", t, p.fn.Sym)
			}
			in.Args[j] = t
		}
	}
}
