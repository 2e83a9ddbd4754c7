package testutil

import (
	"context"
	"fmt"
	"log/slog"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

// formatVerbs are those for which fmt calls a Format method.
var formatVerbs = strings.Fields("%v %+v %#v %s %q %x %X %d %b %o %O %c %U %t %e %f %g %z")

// PrintsNoSecret fails the test if fmt or slog can tell apart two values that
// differ only in their secrets, alone or in a slice, a map or an exported field.
// It tries only the ways in which they call a value's methods.
func PrintsNoSecret[T any](t testing.TB, a, b T) {
	t.Helper()
	printAlike(t, formatVerbs, exposed(a), exposed(b))
}

// KeyPrintsNoSecret is PrintsNoSecret for whatever holds a key. It adds
// unexported fields, %p and %w. There fmt calls no method and may follow one
// pointer, so the secret has to be behind a second, or in a nanbox.Word.
func KeyPrintsNoSecret[T any](t testing.TB, a, b T) {
	t.Helper()
	verbs := append([]string{"%p", "%w"}, formatVerbs...)
	printAlike(t, verbs, append(exposed(a), unexported(a)...), append(exposed(b), unexported(b)...))
}

func exposed[T any](v T) []any {
	return []any{v, []T{v}, map[string]T{"k": v}, struct{ Field T }{v}, &struct{ Field T }{v}}
}

func unexported[T any](v T) []any {
	return []any{
		struct{ field T }{v},
		&struct{ field T }{v},
		struct{ field *T }{&v},
		struct{ field any }{v},
		struct{ field []T }{[]T{v}},
		struct{ field map[string]T }{map[string]T{"k": v}},
	}
}

func printAlike(t testing.TB, verbs []string, a, b []any) {
	t.Helper()
	for i := range a {
		scrubA, scrubB := addressRemover(a[i]), addressRemover(b[i])
		differ := func(how string, print func(any) string) bool {
			t.Helper()
			x, y := scrubA.Replace(print(a[i])), scrubB.Replace(print(b[i]))
			if x != y {
				t.Errorf("%s of a %T depends on the secret:\n%.200s\n%.200s", how, a[i], x, y)
			}
			return x != y
		}
		for _, verb := range verbs {
			if differ(verb, func(v any) string { return fmt.Errorf(verb, v).Error() }) {
				return
			}
		}
		if differ("slog", logged) {
			return
		}
	}
}

// logged returns what slog's text and JSON handlers write for v.
func logged(v any) string {
	var out strings.Builder
	var record slog.Record
	record.Add("value", v)
	slog.NewTextHandler(&out, nil).Handle(context.Background(), record)
	slog.NewJSONHandler(&out, nil).Handle(context.Background(), record)
	return out.String()
}

// addressRemover deletes the address of all that v points to, in any base.
func addressRemover(v any) *strings.Replacer {
	addresses := map[uintptr]bool{}
	collectAddresses(addresses, reflect.ValueOf(v), 8)
	delete(addresses, 0)
	var pairs []string
	for address := range addresses {
		for _, base := range []int{2, 8, 10, 16} {
			digits := strconv.FormatUint(uint64(address), base)
			pairs = append(pairs, digits, "", strings.ToUpper(digits), "")
		}
	}
	return strings.NewReplacer(pairs...)
}

func collectAddresses(into map[uintptr]bool, v reflect.Value, depth int) {
	if depth == 0 {
		return
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Func, reflect.Chan, reflect.Map, reflect.Slice:
		into[v.Pointer()] = true
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		collectAddresses(into, v.Elem(), depth-1)
	case reflect.Struct:
		for i := range v.NumField() {
			collectAddresses(into, v.Field(i), depth)
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, element := range v.Seq2() {
			collectAddresses(into, element, depth-1)
		}
	}
}
