package a32

import "math/bits"

// registers encodes a list in braces.
func (in *instruction) registers(kind string, l Registers) (value int, ok bool) {
	n, dense := len(l.regs), l.spaced(1)
	switch {
	case n == 0:
		return 0, false
	case kind == "table":
		return (n-1)<<8 | vectorAt("n", l.regs[0]), l.lane == whole && dense && n <= 4
	case kind == "range":
		return 2*n | vectorAt("d", l.regs[0]), l.lane == whole && dense && n <= 16
	case kind != "elements":
		return 0, false
	}
	// A structure's members go to consecutive registers, or to every other one.
	members, size, apart := int(in.name[3]-'0'), in.size(), bit(!dense)
	value, ok = vectorAt("d", l.regs[0]), dense || n == members && l.spaced(2)
	switch {
	case l.lane == whole:
		types := map[[2]int]int{{1, 1}: 7, {1, 2}: 10, {1, 3}: 6, {1, 4}: 2, {2, 2}: 8, {2, 4}: 3, {4, 4}: 0}
		code, exists := types[[2]int{members, n}]
		return value | (code+apart)<<8 | size<<6, ok && exists
	case l.lane == all:
		twice := members == 1 && n == 2
		value |= 1<<23 | 3<<10 | (members-1)<<8 | size<<6 | (apart|bit(twice))<<5
		return value, ok && size < 3 && in.name[1] == 'L' && (n == members || twice)
	}
	value |= 1<<23 | size<<10 | (members-1)<<8 | (2*l.lane+apart)<<size<<4
	return value, ok && size < 3 && n == members && uint(l.lane) < 8>>size && (dense || size > 0)
}

// address encodes where a list is loaded from or stored.
func (in *instruction) address(kind string, c Cursor) (value int, ok bool) {
	value = int(c.base) << 16
	if kind == "base" {
		return value | bit(c.step == bySize)<<21, c.align == 0 && (c.step == stay || c.step == bySize)
	}
	value, ok = value|int(c.step), kind == "cursor"
	switch {
	case c.align == 0:
		return value, ok
	case in.list.lane == whole:
		ok = ok && (c.align == 8 || c.align == 16 || c.align == 32) && 8*len(in.list.regs)%c.align == 0
		return value | bits.TrailingZeros(uint(c.align/4))<<4, ok
	case in.list.lane == all:
		value |= 1 << 4
	default:
		value |= 3 << 4
	}
	return value, ok && in.name[3] == '1' && in.width == 32 && c.align == 4 // the one hint for a lane that has a use
}
