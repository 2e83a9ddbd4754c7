// Package known is what ctlint takes on trust about the standard library and
// golang.org/x/crypto.
//
// The table is spread over the files of this package by subject, in the vocabulary
// of effects.go and calls.go. An entry replaces a function's body, so it has to
// account for every argument, and a test holds it to that. A function with no entry
// is analysed like any other code, unless its package is closed (packages.go).
package known

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// Func returns the model of a function or interface method, or nil. The name
// is spelled as by types.Func.FullName.
func Func(name string) *model.Model {
	if m := table[name]; m != nil {
		return m
	}
	if outlets[packageOf(name)] {
		return outlet
	}
	return nil
}

// FuncWith returns the model that replaces that of Func in a call whose last
// argument is the named package-level variable, or nil.
func FuncWith(name, global string) *model.Model { return special[specialCall{name, global}] }

// FuncFormat returns the model that replaces that of Func in a call with a
// constant format and n operands, or nil. Printing only types gives nothing away.
func FuncFormat(name, format string, n int) *model.Model {
	if !printers[name] || strings.Count(format, "%") != n || strings.Count(format, "%T") != n {
		return nil
	}
	return harmless
}

// FuncWithEmpty returns the model that replaces that of Func in a call with two
// arguments of which one is visibly empty, or nil. Only lengths are compared then.
func FuncWithEmpty(name string) *model.Model {
	if comparers[name] {
		return harmless
	}
	return nil
}

// FuncInstance returns the model that replaces the source of a generic function's instance, or nil.
func FuncInstance(name string) *model.Model {
	if name == "cmp.Or[string]" {
		return firstText
	}
	return nil
}

// firstText compares strings with the empty one, which takes their lengths alone.
var firstText = entry(computes(0))

// Inert reports whether the methods of the value in a package-level variable do nothing with their arguments.
func Inert(global string) bool { return global == "io.Discard" }

// PublicFrom reports whether a private key of the named type has only its public key from an offset on.
func PublicFrom(pkg, name string, offset int64) bool {
	return pkg == "crypto/ed25519" && name == "PrivateKey" && offset >= 32
}

type specialCall struct{ name, global string }

// SecretType reports whether every value of the named type is a secret.
func SecretType(pkg, name string) bool { return secretTypes[pkg+"."+name] }

// FieldMark reports whether the named field is a private key, or the public
// half of one.
func FieldMark(pkg, name string) (secret, public bool) {
	return secretFields[pkg+"."+name], publicFields[pkg+"."+name]
}

var (
	table    = map[string]*model.Model{}
	special  = map[specialCall]*model.Model{}
	harmless = entry(safe(0, 1))

	// signatures maps each entry that Go does not declare under its name to the
	// method whose signature it has.
	signatures = map[string]string{}
)

// def gives the functions prefix+name, for each of the names, the effects. A
// result that none of them reaches is public.
func def(prefix, names string, effects ...effect) {
	m := entry(effects...)
	for name := range strings.FieldsSeq(names) {
		if table[prefix+name] != nil {
			panic("ctlint: two entries for " + prefix + name)
		}
		table[prefix+name] = m
	}
}

func entry(effects ...effect) *model.Model {
	m := new(model.Model)
	all(effects...)(m)
	return m
}

// defClosure describes a function that an entry makes. It shares that entry's buffers.
func defClosure(name string, effects ...effect) {
	def("", name, effects...)
	table[name].IsClosure = true
}

// defHidden describes a method of the unexported type that returns(dynamic)
// stands for. It implements the interface method given, as in "(io.Closer).Close".
func defHidden(dynamic, method string, effects ...effect) {
	name := method[strings.LastIndexByte(method, '.')+1:]
	def(on(dynamic), name, effects...)
	signatures[on(dynamic)+name] = method
}

// on returns the prefix of the methods of a type.
func on(typ string) string { return "(" + typ + ")." }

// packageOf returns the import path in the name of a function or method.
func packageOf(name string) string {
	name, _, _ = strings.Cut(strings.TrimLeft(name, "(*"), "[")
	name, _, _ = strings.Cut(name, ")")
	return name[:max(0, strings.LastIndexByte(name, '.'))]
}

func set(names string) map[string]bool {
	s := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		s[name] = true
	}
	return s
}
