//go:build (amd64 || 386) && !purego

package mxcsr

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

func read(value *uint32)
func write(value *uint32)

const (
	initial = 0x1f80
	steady  = 0x1fbf
)

// SetBy calls a kernel, which needs the named features, and reads MXCSR after
// it. That must be 0x1FBF unless *exempt, and otherwise as it was.
func SetBy(t *testing.T, name string, kernel any, features string, exempt *bool) {
	t.Run(name, func(t *testing.T) {
		if *exempt == cpu.MCDT() {
			t.Errorf("exempt is %t on this processor", *exempt)
		}
		for feature := range strings.FieldsSeq(features) {
			if !slices.Contains(strings.Fields(cpu.Enabled().String()), feature) {
				t.Skip("needs " + feature)
			}
		}
		defer func(before bool) { *exempt = before }(*exempt)
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		f := reflect.ValueOf(kernel)
		args := arguments(f.Type())
		for _, c := range []struct {
			exempt        bool
			before, after uint32
		}{{false, initial, steady}, {false, steady - 1, steady}, {false, steady, steady}, {true, initial, initial}} {
			// A garbage collection may raise "inexact" on this thread.
			const inexact = 0x20
			var got uint32
			*exempt = c.exempt
			write(&c.before)
			f.Call(args)
			if read(&got); got != c.after && got != c.after|inexact {
				t.Errorf("exempt %t: MXCSR went from %#x to %#x, want %#x", c.exempt, c.before, got, c.after)
			}
		}
	})
}

// arguments returns pointers to zeros, slices of whole blocks, and 1 for integers.
func arguments(kernel reflect.Type) (args []reflect.Value) {
	for param := range kernel.Ins() {
		switch param.Kind() {
		case reflect.Pointer:
			args = append(args, reflect.New(param.Elem()))
		case reflect.Slice:
			args = append(args, reflect.MakeSlice(param, 1024, 1024))
		case reflect.Struct:
			args = append(args, reflect.Zero(param))
		default:
			args = append(args, reflect.ValueOf(1).Convert(param))
		}
	}
	return args
}
