package emulator

// A Face is what vt.Terminal embeds. Its methods are unexported, so that this module can
// pass between the two types and its users cannot.
type Face struct{ terminal *Terminal }

func (f *Face) face() *Face { return f }

type hasFace interface{ face() *Face }

// Wrap returns t as users see it: Wrap[vt.Terminal](t).
func Wrap[T any, P interface {
	*T
	hasFace
}](t *Terminal) P {
	public := P(new(T))
	public.face().terminal = t
	return public
}

// Unwrap returns the terminal behind a *vt.Terminal.
func Unwrap(public hasFace) *Terminal { return public.face().terminal }
