// This program makes the calls of a batch, and prints a line for each job that goes wrong.
package main

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"log"
	"math/big"
	"os"
	"runtime/debug"
	"slices"
	"syscall"
	"unsafe"
)

func main() { run() }

func run() (passed bool) {
	var batch Batch
	file, err := os.Open("testdata/batch")
	if err == nil {
		err = gob.NewDecoder(file).Decode(&batch)
	}
	if err != nil {
		log.Fatal(err)
	}
	debug.SetPanicOnFault(true)
	passed = true
	for i, job := range batch.Jobs {
		for j, c := range batch.Calls[job.Calls][:job.Count] {
			if err := check(job, c); err != nil {
				fmt.Printf("job %d, call %d: %v\n", i, j, err)
				passed = false
				break
			}
		}
	}
	fmt.Println("all jobs ran")
	return passed
}

func check(job job, c *Call) error {
	got, err := call(job.Function, c)
	if err != nil || job.Original == onlySafety {
		return err
	}
	all := append(slices.Clip(c.Arrays), &Array{Name: "the results", Writable: true, Output: c.Results})
	var original [][]byte
	if job.Original != asWanted {
		asked, result := *c, got[len(c.Arrays)]
		if c.SizeAt != 0 {
			copy(asked.Frame[c.SizeAt:], result)
		}
		if original, err = call(job.Original, &asked); err != nil {
			return fmt.Errorf("in the original: %v", err)
		}
		if c.SizeAt != 0 {
			if made := *word(result); made <= *word(original[len(c.Arrays)]) {
				copy(original[0][made:], c.Arrays[0].Data[made:])
				original[len(c.Arrays)] = result
			}
		}
	}
	for i, a := range all {
		want := a.Want
		if original != nil {
			want = original[i]
		}
		if !a.Writable || bytes.Equal(got[i], want) {
			continue
		} else if len(got[i]) != len(want) {
			return fmt.Errorf("%d bytes are wanted of %s", len(want), a.Name)
		}
		if a.Unit != 0 {
			want = want[:a.Unit*int(*word(original[len(c.Arrays)]))]
		}
		start := len(a.Modulus)
		if start > 0 && residue(got[i], a.Modulus).Cmp(residue(want, a.Modulus)) != 0 {
			return fmt.Errorf("%s has the wrong residue", a.Name)
		}
		for j := start; j < len(want); j++ {
			if got[i][j] != want[j] && (j >= len(a.Free) || !a.Free[j]) {
				return fmt.Errorf("byte %d of %s is %#x, not %#x", j, a.Name, got[i][j], want[j])
			}
		}
	}
	return nil
}

func word(b []byte) *uintptr { return (*uintptr)(unsafe.Pointer(&b[0])) }

func residue(number, modulus []byte) *big.Int {
	number = slices.Clone(number[:len(modulus)])
	slices.Reverse(number)
	x := new(big.Int).SetBytes(number)
	return x.Mod(x, new(big.Int).SetBytes(modulus))
}

var canary = bytes.Repeat([]byte{0xa5, 0x3c, 0x96, 0x7e}, 64)

// call returns what a function leaves in each array, and then its results.
func call(function int, c *Call) (after [][]byte, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("a stray access: %v", r)
		}
	}()
	frame, memory, canaries := c.Frame, map[string][]byte{}, [][]byte{}
	for i, a := range c.Arrays {
		region, n := regions[i], len(a.Data)
		data, beside := region, region[n:][:len(canary)]
		if c.AtEnd {
			data, beside = region[len(region)-n:len(region):len(region)+1], region[len(region)-n-len(canary):][:len(canary)]
		}
		copy(beside, canary)
		memory[a.Name], canaries = data[:copy(data, a.Data)], append(canaries, beside)
	}
	shared := map[string]bool{}
	for _, a := range c.Arrays {
		if a.Same != "" {
			memory[a.Name], shared[a.Same] = memory[a.Same], true
		}
		*word(frame[a.Offset:]) = uintptr(unsafe.Pointer(unsafe.SliceData(memory[a.Name])))
	}
	results := functions[function](&frame)
	for i, a := range c.Arrays {
		if !bytes.Equal(canaries[i], canary) || !a.Writable && !shared[a.Name] && !bytes.Equal(memory[a.Name], a.Data) {
			return nil, fmt.Errorf("a stray access: a write in or beside %s", a.Name)
		}
		after = append(after, slices.Clone(memory[a.Name]))
	}
	return append(after, results), nil
}

// Each region lies between guards, and its capacity reaches into the second.
var regions = func() (all [12][]byte) {
	const size, guard = 1 << 17, 1 << 20
	for i := range all {
		memory, err := syscall.Mmap(-1, 0, size+2*guard, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
		if err == nil {
			all[i] = memory[guard:][:size]
			err = syscall.Mprotect(all[i], syscall.PROT_READ|syscall.PROT_WRITE)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	return all
}()

// The prologue of a kernel with vector multiplications reads this.
var anyMXCSRExempt bool
