// An Overlay is this program with a table of functions. It reads
// the index of one and the arguments of some calls, and answers with the results.
package main

import (
	"encoding/gob"
	"io"
	"log"
	"os"
	"reflect"
)

func main() {
	in, out := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var request struct {
			Function int
			Calls    [][][]uint64
		}
		if err := in.Decode(&request); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		var results [][]uint64
		for _, inputs := range request.Calls {
			results = append(results, call(reflect.ValueOf(functions[request.Function]), inputs))
		}
		if err := out.Encode(results); err != nil {
			log.Fatal(err)
		}
	}
}

func call(f reflect.Value, inputs [][]uint64) (result []uint64) {
	args := make([]reflect.Value, f.Type().NumIn())
	for i := range args {
		if t := f.Type().In(i); t.Kind() == reflect.Pointer {
			args[i] = reflect.New(t.Elem())
		} else {
			args[i] = reflect.New(t).Elem()
		}
		for j, limb := range limbs(args[i]) {
			if len(inputs) == len(args) { // the output is an input too
				limb.SetUint(inputs[i][j])
			} else if i == 0 {
				limb.SetUint(0xa5a5a5a5a5a5a5a5) // shows a limb left unwritten
			} else {
				limb.SetUint(inputs[i-1][j])
			}
		}
	}
	f.Call(args)
	for _, limb := range limbs(args[0]) {
		result = append(result, limb.Uint())
	}
	return result
}

func limbs(arg reflect.Value) []reflect.Value {
	arg = reflect.Indirect(arg)
	if arg.Kind() != reflect.Array {
		return []reflect.Value{arg}
	}
	var all []reflect.Value
	for i := range arg.Len() {
		all = append(all, limbs(arg.Index(i))...)
	}
	return all
}
