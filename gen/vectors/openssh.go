package main

import (
	"encoding/binary"
	"fmt"
	"slices"
)

func init() { register(openSSHVectors) }

func openSSHVectors() {
	writeSet("chacha20-poly1305-openssh", sshPackets)
	writeSet("chacha20-poly1305-openssh-lengths", sshSweeps)
}

// An sshSlot is a key and a sequence number of chacha20-poly1305@openssh.com.
type sshSlot struct {
	key []byte
	seq uint32
}

func (p sshSlot) fields(more ...field) []field {
	return append([]field{hexField("key", p.key), plainField("seq", p.seq)}, more...)
}

// seal takes any bytes, whether or not they start with their length.
func (p sshSlot) seal(packet []byte) (text, tag []byte) {
	nonce := binary.BigEndian.AppendUint32(make([]byte, 8), p.seq)
	split := min(4, len(packet))
	text = slices.Concat(chachaXOR(p.key[32:], nonce, 0, packet[:split]), chachaXOR(p.key[:32], nonce, 1, packet[split:]))
	return text, poly1305(chachaXOR(p.key[:32], nonce, 0, make([]byte, 32)), text)
}

func sshFrame(body []byte) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
}

func sshPackets(s *set) {
	slot := sshSlot{s.bytes(64), 0x01020304}
	genuine := func(body int) (text, tag []byte) {
		packet := sshFrame(s.bytes(body))
		text, tag = slot.seal(packet)
		s.add(fmt.Sprintf("body of %d bytes", body),
			slot.fields(hexField("plaintext", packet), hexField("ciphertext", text), hexField("tag", tag))...)
		return text, tag
	}
	invalid := func(src string, slot sshSlot, text, tag []byte) {
		s.add(src, slot.fields(hexField("ciphertext", text), hexField("tag", tag), plainField("valid", false))...)
	}

	text, tag := genuine(16)
	invalid("first bit of the tag flipped", slot, text, flip(tag, 0))
	invalid("last bit of the tag flipped", slot, text, flip(tag, 127))
	invalid("a bit of the length flipped", slot, flip(text, 27), tag)
	invalid("last bit of the body flipped", slot, flip(text, 8*len(text)-1), tag)
	invalid("body cut short", slot, text[:len(text)-1], tag)
	invalid("the next sequence number", sshSlot{slot.key, slot.seq + 1}, text, tag)

	for n := range 4 {
		genuine(n)
		text, tag = slot.seal(make([]byte, n))
		invalid(fmt.Sprintf("right tag on %d bytes of a length", n), slot, text, tag)
	}
	text, tag = slot.seal(append(sshFrame(s.bytes(8)), 0))
	invalid("right tag on a body longer than its length", slot, text, tag)
}

// sshSweeps cross the end of each batch that starts a packet, up to 640 bytes.
func sshSweeps(s *set) {
	add := func(seq uint32, w sweep) {
		slot := sshSlot{s.bytes(64), seq}
		s.addSweep(fmt.Sprint("packet ", seq), w, func(body []byte) []byte {
			text, tag := slot.seal(sshFrame(body))
			return append(text, tag...)
		}, slot.fields()...)
	}
	add(0, sweep{from: 0, to: 72, step: 1})
	add(3, sweep{from: 128, to: 768, step: 64})
	add(1<<31, sweep{from: 129, to: 769, step: 64})
	add(1<<32-1, sweep{from: 80, to: 2200, step: 104})
	add(256, sweep{from: 32768, to: 32768, step: 1})
}
