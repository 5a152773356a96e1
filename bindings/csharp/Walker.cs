using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.Serialization;

namespace Lockstep
{
    internal delegate void Visitor<T>(Walk walk, IntPtr name, ref T value);

    /// <summary>Each type's code is made once, so that a tick neither reflects nor boxes.</summary>
    internal static class Walker<T>
    {
        private static Visitor<T>? _visit;
        private static Visitor<T>? _members;

        public static void Visit(Walk walk, IntPtr name, ref T value) => (_visit ??= Walker.VisitorOf<T>())(walk, name, ref value);

        public static void VisitMembers(Walk walk, ref T value) => (_members ??= Walker.MembersOf<T>())(walk, IntPtr.Zero, ref value);
    }

    /// <summary>Turns attributes into the calls of a walk.</summary>
    internal static class Walker
    {
        private const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        /// <summary>As <c>lockstep_type</c>.</summary>
        private static readonly Dictionary<Type, int> Numbers = new Dictionary<Type, int>
        {
            [typeof(sbyte)] = 0x11,
            [typeof(short)] = 0x12,
            [typeof(int)] = 0x14,
            [typeof(long)] = 0x18,
            [typeof(byte)] = 0x21,
            [typeof(ushort)] = 0x22,
            [typeof(char)] = 0x22,
            [typeof(uint)] = 0x24,
            [typeof(ulong)] = 0x28,
            [typeof(float)] = 0x34,
            [typeof(double)] = 0x38,
            [typeof(bool)] = 0x41,
        };

        /// <summary>Null if the type names no state.</summary>
        public static Action<Walk, object>? ForState(Type type)
        {
            if (!typeof(IWalkable).IsAssignableFrom(type) && !Marked(type).Any()) return null;
            if (type.IsValueType) throw new ArgumentException("a game's state must be a class, since a struct would be copied");
            return Bind<Action<Walk, object>>(nameof(VisitState), type);
        }

        public static Visitor<T> VisitorOf<T>()
        {
            Type type = typeof(T);
            Type? generic = type.IsGenericType ? type.GetGenericTypeDefinition() : null;
            if (Numbers.ContainsKey(type.IsEnum ? Enum.GetUnderlyingType(type) : type)) return Bind<Visitor<T>>(nameof(VisitNumber), type);
            if (type == typeof(string)) return (Visitor<T>)(object)(Visitor<string?>)((Walk walk, IntPtr name, ref string? text) => walk.Text(name, ref text));
            if (type.IsSZArray) return Bind<Visitor<T>>(nameof(VisitArray), type.GetElementType()!);
            if (generic == typeof(List<>)) return Bind<Visitor<T>>(nameof(VisitList), type.GetGenericArguments()[0]);
            if (generic == typeof(Nullable<>)) return Bind<Visitor<T>>(nameof(VisitNullable), type.GetGenericArguments()[0]);
            if (typeof(IWalkable).IsAssignableFrom(type) || MembersIn(type).Count != 0) return VisitRecord;
            throw new LockstepException(
                $"{type} cannot be a field. Mark its members with [Field], or give the type that holds it IWalkable. " +
                "The order of a Dictionary or a HashSet is not safe to play by, so use a List.");
        }

        public static Visitor<T> MembersOf<T>()
        {
            ParameterExpression walk = Expression.Parameter(typeof(Walk));
            ParameterExpression self = Expression.Parameter(typeof(T).MakeByRefType());
            Expression body = typeof(IWalkable).IsAssignableFrom(typeof(T))
                ? Expression.Call(self, typeof(T).GetInterfaceMap(typeof(IWalkable)).TargetMethods[0], walk)
                : Expression.Block(MembersIn(typeof(T)).Select(member => VisitMember(walk, self, member)));
            return Expression.Lambda<Visitor<T>>(body, walk, Expression.Parameter(typeof(IntPtr)), self).Compile();
        }

        /// <summary>Those of a base class come first, then fields and then properties, each as they are declared.</summary>
        private static IEnumerable<MemberInfo> Marked(Type? type) => type == null
            ? Enumerable.Empty<MemberInfo>()
            : Marked(type.BaseType).Concat(
                type.GetMembers(Declared).Where(member => member.IsDefined(typeof(FieldAttribute), false)).OrderBy(member => member.MetadataToken));

        /// <summary>A struct of someone else's, such as a vector, has no attributes, and is all its public fields.</summary>
        private static List<MemberInfo> MembersIn(Type type)
        {
            List<MemberInfo> marked = Marked(type).ToList();
            FieldInfo[] fields = type.GetFields(Declared & ~BindingFlags.Static);
            bool isPlain = marked.Count == 0 && type.IsValueType && !type.IsPrimitive && fields.All(field => field.IsPublic);
            return isPlain ? fields.OrderBy(field => field.MetadataToken).ToList<MemberInfo>() : marked;
        }

        /// <summary>A load can only fill what a read-only member refers to, and not replace it.</summary>
        private static Expression VisitMember(Expression walk, Expression self, MemberInfo member)
        {
            (bool isStatic, bool writable) = member is FieldInfo field
                ? (field.IsStatic, !field.IsInitOnly && !field.IsLiteral)
                : (((PropertyInfo)member).GetMethod!.IsStatic, ((PropertyInfo)member).CanWrite);
            Expression access = Expression.MakeMemberAccess(isStatic ? null : self, member);
            string name = member.GetCustomAttribute<FieldAttribute>()?.Name ?? member.Name;
            Expression nativeName = Expression.Constant(Native.Name(name));
            MethodInfo visit = typeof(Walker<>).MakeGenericType(access.Type).GetMethod(nameof(Walker<int>.Visit))!;
            if (writable && member is FieldInfo) return Expression.Call(visit, walk, nativeName, access);

            ParameterExpression copy = Expression.Variable(access.Type);
            Expression store = writable
                ? Expression.Assign(access, copy)
                : Expression.Call(Method(nameof(ExpectKept), access.Type), access, copy, Expression.Constant(name));
            return Expression.Block(
                new[] { copy },
                Expression.Assign(copy, access),
                Expression.Call(visit, walk, nativeName, copy),
                Expression.IfThen(Expression.Property(walk, nameof(Walk.Loading)), store));
        }

        private static void ExpectKept<T>(T held, T loaded, string name)
        {
            if (!EqualityComparer<T>.Default.Equals(held, loaded)) throw new LockstepException($"'{name}' is read-only, so it cannot be loaded");
        }

        private static MethodInfo Method(string name, Type argument) => typeof(Walker).GetMethod(name, Declared)!.MakeGenericMethod(argument);

        private static TDelegate Bind<TDelegate>(string name, Type argument) where TDelegate : Delegate =>
            (TDelegate)Method(name, argument).CreateDelegate(typeof(TDelegate));

        private static void VisitState<T>(Walk walk, object state)
        {
            var typed = (T)state;
            Walker<T>.VisitMembers(walk, ref typed);
        }

        private static class Facts<T>
        {
            public static readonly bool IsClass = !typeof(T).IsValueType;
            public static readonly int Number = Numbers.GetValueOrDefault(typeof(T).IsEnum ? Enum.GetUnderlyingType(typeof(T)) : typeof(T));
            public static readonly ConstructorInfo? Constructor = typeof(T).GetConstructor(Declared & ~BindingFlags.Static, null, Type.EmptyTypes, null);
        }

        private static void VisitNumber<T>(Walk walk, IntPtr name, ref T value) where T : unmanaged => walk.Number(name, ref value, Facts<T>.Number);

        private static void VisitRecord<T>(Walk walk, IntPtr name, ref T value)
        {
            if (Facts<T>.IsClass)
            {
                if (value == null && !walk.Loading) throw Refusal(name, "is null; give it an object, or use a List with none or one");
                if (typeof(T).IsAbstract || (value != null && value.GetType() != typeof(T)))
                    throw Refusal(name, $"holds a class that derives from {typeof(T)}, which a load could not make; use IWalkable");
                value ??= (T)(Facts<T>.Constructor?.Invoke(null) ?? FormatterServices.GetUninitializedObject(typeof(T)));
            }
            walk.Begin(name);
            Walker<T>.VisitMembers(walk, ref value);
            walk.End();
        }

        private static LockstepException Refusal(IntPtr name, string cause) =>
            new LockstepException((name == IntPtr.Zero ? "an item of a list " : $"the field '{Native.Text(name)}' ") + cause);

        private static void VisitList<T>(Walk walk, IntPtr name, ref List<T>? items)
        {
            if (items == null && !walk.Loading) throw Refusal(name, "is null; give it an empty list");
            items ??= new List<T>();
            walk.List(name);
            int count = 0;
            for (; walk.Item(count < items.Count); ++count)
            {
                if (count == items.Count) items.Add(default!);
                T item = items[count];
                Walker<T>.Visit(walk, IntPtr.Zero, ref item);
                if (walk.Loading) items[count] = item;
            }
            if (walk.Loading) items.RemoveRange(count, items.Count - count);
        }

        private static void VisitArray<T>(Walk walk, IntPtr name, ref T[]? items)
        {
            if (items == null && !walk.Loading) throw Refusal(name, "is null; give it an empty array");
            items ??= Array.Empty<T>();
            walk.List(name);
            int count = 0;
            for (; walk.Item(count < items.Length); ++count)
            {
                if (count == items.Length) Array.Resize(ref items, 2 * count + 1);
                Walker<T>.Visit(walk, IntPtr.Zero, ref items[count]);
            }
            if (walk.Loading) Array.Resize(ref items, count);
        }

        private static void VisitNullable<T>(Walk walk, IntPtr name, ref T? held) where T : struct
        {
            walk.List(name, 1);
            bool present = false;
            T value = held.GetValueOrDefault();
            for (; walk.Item(held.HasValue && !present); present = true) Walker<T>.Visit(walk, IntPtr.Zero, ref value);
            if (walk.Loading) held = present ? value : null;
        }
    }
}
