package testvectors

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
)

// maxSweep bounds the length of a sweep's inputs.
const maxSweep = 4 << 20

// A sweep is embedded by the records of the NAME-lengths sets. In one line it
// stands for inputs of From, From+Step, ... up to To bytes, and holds the
// CRC-32 of all the outputs, joined. That reaches every loop and tail of a
// wide kernel without megabytes of data.
type sweep struct {
	From  uint32   `field:"from"`
	To    uint32   `field:"to"`
	Step  uint16   `field:"step"`
	Fill  *uint8   `field:"fill,optional"` // every input byte, in place of the pattern
	CRC32 hexBytes `field:"crc32"`
}

func (s *sweep) validate() error {
	if s.From > s.To || s.To > maxSweep || s.Step == 0 {
		return fmt.Errorf("want from <= to <= %d and step > 0", maxSweep)
	}
	return s.CRC32.sized("crc32", crc32.Size)
}

// input returns n bytes that count modulo 251. As that is prime, a block that
// a kernel takes from the wrong place differs from the right one.
func (s *sweep) input(n int) []byte {
	b := make([]byte, n)
	for i := range b {
		if b[i] = byte(i % 251); s.Fill != nil {
			b[i] = *s.Fill
		}
	}
	return b
}

// each checks the outputs of f, which must leave its input alone.
func (s *sweep) each(f func(input []byte) ([]byte, error)) error {
	input := s.input(int(s.To))
	var sum uint32
	for n := int(s.From); n <= int(s.To); n += int(s.Step) {
		output, err := f(input[:n:n])
		if err != nil {
			return fmt.Errorf("at %d bytes: %w", n, err)
		}
		result := output //ct:declassify made from a test key, for a checksum that uses tables
		sum = crc32.Update(sum, crc32.IEEETable, result)
	}
	return expect("the checksum of the outputs", binary.BigEndian.AppendUint32(nil, sum), s.CRC32)
}

func (*sweep) variesLength() {}

// spared reports whether r is a sweep, and the kernel on trial a reference that no
// processor chooses. That has no paths for a length to choose among, and AES's would
// take most of the self-test's time.
func spared(r record) bool {
	_, isSweep := r.(interface{ variesLength() })
	return isSweep && trial.Current().Reference
}
