Shader "Masks/Window" {
    Properties {
        [IntRange] _Ref ("Reference", Range(0, 255)) = 3
        [Enum(UnityEngine.Rendering.CompareFunction)] _Comp ("Comparison", Float) = 8
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
    }
    SubShader {
        Stencil { Ref [_Ref] Comp [_Comp] Pass Replace } // one
        Pass {
            Stencil { /* two */ Ref 2 CompBack Equal FailFront Zero }
            CGPROGRAM
            float4 frag() { return 0; }
            ENDCG
        }
    }
}
