package neon

import "strconv"

// transfer starts a load or a store, and returns its first register.
func (in *Instruction) transfer(w word, loads bool, suffix string, kind Kind) Operand {
	in.Op, in.Mem = "VST"+suffix, &Memory{Store: !loads, Base: w.bits(16, 4), Align: 1}
	if loads {
		in.Op = "VLD" + suffix
	}
	return Operand{Kind: kind, N: w.register(kind, 'd'), Read: !loads, Written: loads}
}

// wholeRegisters decodes VLDR, VSTR, VLDM and VSTM (A7.6).
func (in *Instruction) wholeRegisters(w word) error {
	before, up, back, loads := w.bits(24, 1) == 1, w.bits(23, 1) == 1, w.bits(21, 1) == 1, w.bits(20, 1) == 1
	kind, size, length := S, 4, 4*w.bits(0, 8)
	if w.bits(8, 1) == 1 {
		kind, size = D, 8
	}
	distance := length
	if !up {
		distance = -length
	}
	switch {
	case before && !back:
		in.Args = []Operand{in.transfer(w, loads, "R", kind)}
		in.Mem.Offset, in.Mem.Bytes, in.Mem.Align = distance, size, 4
		return nil
	case before == up || length%size != 0:
		return ErrUnknown
	case up:
		in.list(in.transfer(w, loads, "MIA", kind), length/size, 1)
	default:
		in.list(in.transfer(w, loads, "MDB", kind), length/size, 1)
		in.Mem.Offset = distance
	}
	if in.Mem.Bytes, in.Mem.Align = length, 4; back {
		in.Mem.Step = distance
	}
	if length == 0 || length > 128 || back && in.Mem.Base == 15 {
		return ErrUnpredictable
	}
	return nil
}

// A shape is that of a list: how many elements a structure has, how many registers there are, and how far apart.
type shape struct{ members, count, stride int }

var shapes = [16]shape{{4, 4, 1}, {4, 4, 2}, {1, 4, 1}, {2, 4, 1}, {3, 3, 1}, {3, 3, 2}, {1, 3, 1}, {1, 1, 1}, {2, 2, 1}, {2, 2, 2}, {1, 2, 1}}

// elements decodes VLD1 to VLD4 and VST1 to VST4 (A7.7).
func (in *Instruction) elements(w word) error {
	loads, members := w.bits(21, 1) == 1, w.bits(8, 2)+1
	s, kind, size := shape{members, members, 1}, D, 1<<w.bits(6, 2)
	var index, bytes, align int // align is 0 without a hint
	var defined bool
	switch log := w.bits(10, 2); {
	case w.bits(23, 1) == 0:
		s = shapes[w.bits(8, 4)]
		bytes, align = 8*s.count, 4<<w.bits(4, 2)&^4
		defined = s.count != 0 && (size < 8 || s.members == 1) && bytes%max(align, 1) == 0
	case log < 3:
		kind, size, index = Lane, 1<<log, w.bits(5+log, 3-log)
		hint := w.bits(4, max(log, 1))
		if bytes = members * size; log > 0 {
			s.stride += w.bits(4+log, 1)
		}
		if log == 2 { // each number of members has its own hints for words
			align = [4][4]int{{0, 1, 1, 4}, {0, 8, 1, 1}, {0, 1, 1, 1}, {0, 8, 16, 1}}[members-1][hint]
		} else {
			align = hint * bytes
		}
		defined = align != 1 && (hint == 0 || members != 3) && s.stride <= members
	default:
		hint := w.bits(4, 1)
		kind, align = AllLanes, hint*members*size
		if members == 4 && size >= 4 && hint == 1 {
			size, align = 4, 2*size
		}
		if bytes = members * size; members == 1 {
			s.count += w.bits(5, 1)
		} else {
			s.stride += w.bits(5, 1)
		}
		defined = loads && size < 8 && align != 1 && (hint == 0 || members != 3)
	}
	if !defined {
		return ErrUnknown
	}
	first := in.transfer(w, loads, strconv.Itoa(s.members), kind)
	first.Index = index
	in.list(first, s.count, s.stride)
	in.Type, in.Bits, in.Mem.Bytes, in.Mem.Align = strconv.Itoa(8*size), 8*size, bytes, max(align, 1)
	if m := w.bits(0, 4); m == 13 {
		in.Mem.Step = bytes
	} else if m != 15 {
		in.Mem.Indexed, in.Mem.Index = true, m
	}
	if in.Mem.Base == 15 {
		return ErrUnpredictable
	}
	return nil
}
