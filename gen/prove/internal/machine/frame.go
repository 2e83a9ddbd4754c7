package machine

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A frame's address is a multiple of a word. An address in it that is rounded down to a greater
// alignment starts a part, which is an array of its own. Its offset in the frame is not known,
// so no byte that it might cover may be reached in another way.
type framePart struct {
	frame          *Array
	earliest, last int // its offsets
	from           *term.Term
}

func (m *Machine) frame() *Array { return m.named[frameName(m.function)] }

func frameName(f *asmparse.Func) string { return "the frame of " + f.Sym.Name }

// newFrame makes the frame of a function, and room for one aligned part of it.
func (m *Machine) newFrame(f *asmparse.Func) {
	frame := m.newArray(frameName(f), m.Number(f.FrameSize))
	word := m.Kernel.Arch.WordSize
	frame.Writable, frame.Align, frame.grain, frame.owners = true, word, word, make([]*Array, f.FrameSize)
	if f == m.Kernel.Text && f.FrameSize >= 16 {
		part := m.newArray(alignedPart, m.Number(f.FrameSize))
		part.Writable, part.grain, part.part = true, word, &framePart{frame: frame}
	}
}

const alignedPart = "the aligned part of the frame"

// realigned returns t, or the start of the aligned part if t rounds down an address in the frame.
func (m *Machine) realigned(t *term.Term) *term.Term {
	if t.Op != term.And || t.A.Op != term.Linear || t.B.Op != term.Const {
		return t
	}
	a, alignment := m.named[alignedPart], -t.B.Signed()
	if a == nil || m.Plus(t.A, -t.A.Signed()) != m.Narrow(a.part.frame.start) || alignment <= int64(a.grain) || alignment > 64 || alignment&(alignment-1) != 0 {
		return t
	}
	if a.part.from == nil {
		a.part.from, a.Align = t, int(alignment)
		a.part.last = int(t.A.Signed()) &^ (a.grain - 1)
		a.part.earliest = a.part.last + a.grain - a.Align
	}
	m.Require(a.part.from == t)
	return m.Narrow(a.start)
}

// occupy notes an access to a frame or to its aligned part.
func (m *Machine) occupy(a *Array, offset, size int) {
	frame, start, end := a, offset, offset+size
	if p := a.part; p != nil {
		frame, start, end = p.frame, start+p.earliest, end+p.last
	}
	if frame != m.frame() && frame != m.named[frameName(m.Kernel.Text)] {
		m.Refuse("memory: %s is used after its return", a.Name)
	} else if start < 0 || end > len(frame.owners) {
		m.Refuse("memory: %d bytes at offset %d of %s may be outside the frame", size, offset, a.Name)
	}
	for i := start; i < end; i++ {
		if frame.owners[i] != nil && frame.owners[i] != a {
			m.Refuse("memory: byte %d of the frame may also be in its aligned part", i)
		}
		frame.owners[i] = a
	}
}

// Jump goes to the label at operand i.
func (m *Machine) Jump(i int) { m.next, m.changed = Operand[asmparse.Target](m, i).Index, true }

// Branch goes to the label at operand i if a bit is set.
func (m *Machine) Branch(bit *term.Term, i int) {
	target := Operand[asmparse.Target](m, i).Index
	if p := m.probe; p != nil && m.function == p.function && (!p.has(target) || !p.has(m.next)) {
		p.exit(bit, !p.has(m.next))
	}
	if m.Decide(bit) {
		m.Jump(i)
	}
}

// CallSubroutine enters the subroutine at operand i.
func (m *Machine) CallSubroutine(i int) {
	mem := Operand[asmparse.Mem](m, i)
	callee := m.Kernel.Subroutines[mem.Sym]
	m.Require(mem.Base == "SB" && mem.Offset == 0 && mem.Index == "" && callee != nil && len(m.callers) == 0)
	if m.destroy(m.Kernel.Arch.CallDestroys); callee.FrameSize > 0 {
		m.destroy(m.Kernel.Arch.FrameDestroys)
	}
	m.callers, m.position, m.changed = append(m.callers, m.position), position{callee, 0}, true
	frame := m.frame()
	for at := 0; at < int(callee.FrameSize); at += frame.grain {
		m.Set(frame.first+Place(at/frame.grain), m.Junk(8*frame.grain))
	}
}

// Return leaves the function or the subroutine.
func (m *Machine) Return() {
	if len(m.callers) == 0 {
		m.next = returned
		return
	}
	if m.function.FrameSize > 0 {
		m.destroy(m.Kernel.Arch.FrameDestroys)
	}
	m.position, m.callers = m.callers[0], nil
}

func (m *Machine) destroy(registers []string) {
	for _, name := range registers {
		p := m.RegisterPlace(name)
		m.Set(p, m.Junk(m.words[p].Width))
	}
}

const returned = -1

// example describes the least of the calls that the present state stands for.
func (m *Machine) example() (text string) {
	for _, p := range m.Kernel.Params {
		for _, name := range [...]string{p.Name, "len(" + p.Name + ")"} {
			if place, ok := m.counts[name]; ok {
				t := m.Peek(place)
				least := t.Signed()
				for _, x := range t.Multiples() {
					least += x.Times * m.ranges[x.Of].lo
				}
				text += fmt.Sprintf(", %s = %d", name, least)
			}
		}
	}
	if text == "" {
		return ""
	}
	return " (first with" + text[1:] + ")"
}
