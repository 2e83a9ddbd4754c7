package a32

// What a load or a store of elements has in the place of an index register.
const stay, advance = 15, 13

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
		types := map[[2]int]int{{1, 1}: 7, {1, 2}: 10, {1, 3}: 6, {1, 4}: 2, {4, 4}: 0}
		code, exists := types[[2]int{members, n}]
		return value | (code+apart)<<8 | size<<6, ok && exists
	case l.lane == all:
		value |= 1<<23 | 3<<10 | (members-1)<<8 | size<<6 | apart<<5
		return value, ok && in.name[1] == 'L' && n == members
	}
	value |= 1<<23 | size<<10 | (members-1)<<8 | (2*l.lane+apart)<<size<<4
	return value, ok && n == members && uint(l.lane) < 8>>size && (dense || size > 0)
}

// address encodes memory whose base stays as it is.
func address(kind string, m Mem) (value int, ok bool) {
	switch value = int(m.Base) << 16; kind {
	case "offset":
		return value | 1<<23 | m.Offset/4, m.Offset%4 == 0 && uint(m.Offset) < 1024
	case "cursor":
		return value | stay, m.Offset == 0
	}
	return value, kind == "base" && m.Offset == 0
}
