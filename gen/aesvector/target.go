package main

// A target spells a program's instructions for one architecture.
type target interface {
	traits() traits

	// begin starts a function. It points constantsAt to the table, and slotsAt to
	// room for that many vectors.
	begin(name, signature string, table []byte, slots int)
	Ret()
	Write(path string)

	// param loads a parameter, or a part of one such as src_len.
	param(r scalar, name string)
	add(r scalar, n int)
	addBlocks(r, count scalar)
	label(name string)
	// countDown subtracts n from r, and jumps if whether that leaves zero is ifZero.
	countDown(r scalar, n int, ifZero bool, label string)
	jump(label string)

	// move copies a vector. At most one of the places is in memory.
	move(to, from place)
	// compute sets the register to. Only a target with twoOperands is given an operand
	// in memory: the last one.
	compute(op opcode, to, a, b place, n int)
}

type traits struct {
	registers int
	// twoOperands: each operation but rotate overwrites its first operand.
	twoOperands bool
	// byteShifts: a shift moves no bit into another byte.
	byteShifts bool
	// window is how far ahead to look for an operation that need not wait.
	window int
}

// A scalar is a general register. 386 has no more than these.
type scalar int

const (
	dst scalar = iota + 1
	src
	remaining // bytes of src
	key
	rounds
	constantsAt
	slotsAt
)

// A place is a vector register, or else 16 bytes of memory.
type place struct {
	base scalar // 0 for a register
	n    int    // the offset from base, or the register's number
}

func (p place) inMemory() bool { return p.base != 0 }

// An opcode is an operation on vectors of 16 bytes.
type opcode int

const (
	opXor opcode = iota
	opAnd
	opLookUp // the byte of a at each byte of b, which is below 16; or 0 if it is 128 or more
	opLeft   // each byte of a, by n bits; without byteShifts, any bits may come in
	opRight
	opRotate // byte i becomes byte i + n of a, modulo 16; n is a multiple of 4
	opLoad
	opStore
)
