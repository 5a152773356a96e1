using System;
using System.Numerics;

namespace Lockstep
{
    public enum PixelFormat
    {
        /// <summary>A byte for each pixel, which picks a colour of the palette.</summary>
        Indexed,
        Rgb,
        /// <summary>Alpha is ignored.</summary>
        Rgba,
        /// <summary>A <c>uint</c> 0x00RRGGBB.</summary>
        Xrgb,
        Rgb565,
    }

    /// <summary>A frame of the game's own, in rows from the top.</summary>
    public ref struct Picture
    {
        public ReadOnlySpan<byte> Pixels { get; set; }
        public int Width { get; set; }
        public int Height { get; set; }
        public PixelFormat Format { get; set; }
        /// <summary>256 times red, green and blue.</summary>
        public ReadOnlySpan<byte> Palette { get; set; }
        /// <summary>With the next, such as 4 by 3 if its pixels are not square.</summary>
        public ushort ShownWidth { get; set; }
        public ushort ShownHeight { get; set; }

        internal readonly void CheckSizes()
        {
            int pixelBytes = Format switch { PixelFormat.Indexed => 1, PixelFormat.Rgb565 => 2, PixelFormat.Rgb => 3, _ => 4 };
            if (Width < 0 || Height < 0 || Pixels.Length < (long)Width * Height * pixelBytes)
                throw new LockstepException($"the picture has {Pixels.Length} bytes for {Width} by {Height} pixels");
            if (Format == PixelFormat.Indexed && Palette.Length < 768) throw new LockstepException("an indexed picture needs a palette of 768 bytes");
        }
    }

    /// <summary>What can be seen on one tick. Lengths are metres, and z is up.</summary>
    public readonly unsafe ref struct Scene
    {
        private readonly void* _native;

        internal Scene(void* native) => _native = native;

        /// <summary>
        /// The id is the entity's own from tick to tick, and the path, such as <c>state.Bees[3]</c>, says where its
        /// fields are.
        /// </summary>
        public void AddEntity(int id, string look, Vector3 position, double degrees = 0, Vector3 size = default, string? path = null, int? avatarOf = null)
        {
            using var memory = new Arguments();
            var entity = new Native.Entity
            {
                Size = (nuint)sizeof(Native.Entity),
                Id = (uint)id,
                Look = Native.Name(look),
                Degrees = degrees,
                Path = memory.Text(path),
                IsAvatar = Native.Flag(avatarOf.HasValue),
                Player = (uint)avatarOf.GetValueOrDefault(),
            };
            (entity.X, entity.Y, entity.Z) = (position.X, position.Y, position.Z);
            (entity.Length, entity.Width, entity.Height) = (size.X, size.Y, size.Z);
            Native.lockstep_add_entity(_native, &entity);
        }

        public void AddEvent(string name, Vector3 position) => Native.lockstep_add_event(_native, Native.Name(name), position.X, position.Y, position.Z);

        /// <summary>A card on the display of one player, or of everyone.</summary>
        public void AddHud(int? player, string name, int value, string? text = null) => Native.lockstep_add_hud(_native, player ?? -1, Native.Name(name), value, text);
    }
}
