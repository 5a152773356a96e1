using System;
using System.Text;

namespace Lockstep
{
    /// <summary>Makes a field or a property part of the state, which is hashed, saved, dumped and compared.</summary>
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
    public sealed class FieldAttribute : Attribute
    {
        public FieldAttribute(string? name = null) => Name = name;

        /// <summary>By default the member's own.</summary>
        public string? Name { get; }
    }

    /// <summary>For a type that names its state itself, in place of attributes.</summary>
    public interface IWalkable
    {
        void Walk(Walk walk);
    }

    /// <summary>The same calls hash, save, describe and load a state.</summary>
    public sealed unsafe class Walk
    {
        /// <summary>Bounds what a stranger's state can make a load allocate.</summary>
        internal const uint MostItems = 1 << 24;

        private const int MostDepth = 20;
        private int _depth;
        private Native.Walk* _cursor;
        private byte[] _text = new byte[256];

        internal Walk() { }

        /// <summary>If so, fields are written to.</summary>
        public bool Loading { get; private set; }

        /// <summary>A value of any type that <see cref="FieldAttribute"/> takes.</summary>
        public void Field<T>(string name, ref T value) => Walker<T>.Visit(this, Native.Name(name), ref value);

        /// <summary>Starts a list. Ask for items until there is none.</summary>
        public void List(string name) => List(Native.Name(name));

        /// <summary>
        /// <paramref name="more"/> says whether the game has another item. The result says whether to walk one; during
        /// a load it comes from the stored list.
        /// </summary>
        public bool Item(bool more)
        {
            Native.Walk* cursor = Cursor;
            if (!more || cursor->Next == null) return Native.lockstep_item(cursor, Native.Flag(more)) != 0;
            ++cursor->Items;
            return true;
        }

        private Native.Walk* Cursor => _cursor != null ? _cursor : throw new InvalidOperationException("this walk has ended");

        internal void Attach(Native.Walk* cursor)
        {
            _cursor = cursor;
            _depth = 0;
            Loading = cursor != null && Native.lockstep_loading(cursor) != 0;
        }

        internal void List(IntPtr name, uint most = MostItems) => Native.lockstep_list(Cursor, name, most);

        internal void Begin(IntPtr name)
        {
            // An object that holds itself would overflow the stack, which no program survives.
            if (++_depth > MostDepth) throw new LockstepException($"the field '{Native.Text(name)}' is nested too deep; refer to an object by an index or an id");
            Native.lockstep_begin(Cursor, name);
        }

        internal void End()
        {
            --_depth;
            Native.lockstep_end(Cursor);
        }

        internal void Number<T>(IntPtr name, ref T value, int type) where T : unmanaged
        {
            Native.Walk* cursor = Cursor;
            T copy = value;
            // A hash takes all NaNs for one, so the library writes those.
            bool isNaN = typeof(T) == typeof(float) ? float.IsNaN(*(float*)&copy)
                : typeof(T) == typeof(double) && double.IsNaN(*(double*)&copy);
            if (!isNaN && cursor->Limit - cursor->Next >= sizeof(T))
            {
                new ReadOnlySpan<byte>(&copy, sizeof(T)).CopyTo(new Span<byte>(cursor->Next, sizeof(T)));
                cursor->Next += sizeof(T);
                return;
            }
            Native.lockstep_field(cursor, name, &copy, type, (nuint)sizeof(T));
            if (Loading) value = copy;
        }

        /// <summary>A text is stored as its UTF-8, and null as an empty one.</summary>
        internal void Text(IntPtr name, ref string? value)
        {
            const int MostBytes = 1 << 16;
            int needed = Loading ? MostBytes : Encoding.UTF8.GetMaxByteCount(value?.Length ?? 0);
            if (_text.Length <= needed) _text = new byte[needed + 1];
            if (value != null && value.Contains('\0', StringComparison.Ordinal)) throw new LockstepException("a text field cannot hold a null character");
            if (value?.Length > MostBytes / 4) throw new LockstepException($"a text field can have at most {MostBytes / 4} characters");
            _text[Encoding.UTF8.GetBytes(value.AsSpan(), _text)] = 0;
            fixed (byte* buffer = _text) Native.lockstep_text(Cursor, name, buffer, (nuint)_text.Length);
            if (Loading) value = Encoding.UTF8.GetString(_text, 0, Array.IndexOf(_text, (byte)0));
        }
    }
}
